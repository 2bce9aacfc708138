// A stream: every byte is used once, so no cache can help.
__global__ void saxpy(float* out, const float* x, const float* y, float a) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = a * x[i] + y[i];
}
