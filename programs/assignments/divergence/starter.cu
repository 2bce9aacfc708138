__device__ unsigned scramble_even(unsigned value) {
  for (int round = 0; round < 32; ++round) value = (value ^ (value >> 7)) + 0x9e3779b9u;
  return value;
}

__device__ unsigned scramble_odd(unsigned value) {
  for (int round = 0; round < 32; ++round) value = (value + (value << 5)) ^ 0x85ebca6bu;
  return value;
}

__global__ void scramble(unsigned* out, const unsigned* in, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  if (i % 2 == 0) {
    out[i] = scramble_even(in[i]);
  } else {
    out[i] = scramble_odd(in[i]);
  }
}
