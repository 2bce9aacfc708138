// Cache-sensitive. A dense matrix times a vector, with a thread for each row.
__global__ void matvec(float* y, const float* matrix, const float* x, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < columns; ++k) sum += matrix[i * columns + k] * x[k];
  y[i] = sum;
}
