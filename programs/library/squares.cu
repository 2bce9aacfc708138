// The kernel that run_kernel.cpp launches.
__global__ void squares(float* out, const float* in, float scale, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = scale * in[i] * in[i];
}
