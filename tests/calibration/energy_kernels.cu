// Ordinary kernels whose energy is measured on a card by energy.cu, and estimated by halfwarp from energy_kernels.yaml.
// None of them was used to choose a figure.
constexpr int kSide = 32;

__global__ void saxpy(float* y, const float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = 0.5f * x[i] - y[i];
}

__global__ void naive_matmul(float* c, const float* a, const float* b, int n) {
  const int row = blockIdx.y * kSide + threadIdx.y, column = blockIdx.x * kSide + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void tiled_matmul(float* c, const float* a, const float* b, int n) {
  __shared__ float left[kSide][kSide], right[kSide][kSide];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * kSide + y, column = blockIdx.x * kSide + x;
  float sum = 0;
  for (int first = 0; first < n; first += kSide) {
    left[y][x] = a[row * n + first + x];
    right[y][x] = b[(first + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kSide; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void naive_transpose(float* out, const float* in, int n) {
  const int row = blockIdx.y * kSide + threadIdx.y, column = blockIdx.x * kSide + threadIdx.x;
  out[column * n + row] = in[row * n + column];
}

__global__ void potentials(float* out, const float* places, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = places[2 * i], y = places[2 * i + 1];
  float sum = 0;
  for (int j = 0; j < n; ++j) {
    const float dx = places[2 * j] - x, dy = places[2 * j + 1] - y;
    sum += rsqrtf(dx * dx + dy * dy + 0.01f);
  }
  out[i] = sum;
}
