// Divergent: the lanes of a warp go round the loop different numbers of times.
__global__ void divisors(int* counts, const int* numbers) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int number = numbers[i];
  int count = 0;
  for (int divisor = 1; divisor <= number / 2; ++divisor) count += number % divisor == 0;
  counts[i] = count;
}
