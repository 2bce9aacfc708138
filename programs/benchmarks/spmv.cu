// Cache-sensitive. A sparse matrix in compressed rows, times a vector, with a thread for each row.
__global__ void spmv(float* y, const int* starts, const int* columns, const float* values, const float* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int at = starts[i]; at < starts[i + 1]; ++at) sum += values[at] * x[columns[at]];
  y[i] = sum;
}
