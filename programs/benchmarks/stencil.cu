// A step of heat flow on a grid. Neighbouring warps share lines, but no warp comes back to its own.
__global__ void stencil(float* out, const float* in, int n) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  const float* middle = &in[(row + 1) * (n + 2) + column + 1];
  out[row * n + column] = 0.2f * (middle[-1] + middle[0] + middle[1] + middle[-(n + 2)] + middle[n + 2]);
}
