// Bound by arithmetic: the potential at each point, from a few charges that all threads read together.
__global__ void potential(float* out, const float* points, const float* charges, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float place = points[i];
  float sum = 0;
  for (int k = 0; k < count; ++k) {
    const float distance = charges[k] - place;
    sum += rsqrtf(distance * distance + 0.01f);
  }
  out[i] = sum;
}
