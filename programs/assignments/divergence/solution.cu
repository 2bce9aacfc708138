__device__ unsigned scramble_even(unsigned value) {
  for (int round = 0; round < 32; ++round) value = (value ^ (value >> 7)) + 0x9e3779b9u;
  return value;
}

__device__ unsigned scramble_odd(unsigned value) {
  for (int round = 0; round < 32; ++round) value = (value + (value << 5)) ^ 0x85ebca6bu;
  return value;
}

// The first four warps of a block take its even elements, and the other four take its odd ones.
__global__ void scramble(unsigned* out, const unsigned* in, int n) {
  int is_odd = threadIdx.x / 128;
  int i = blockIdx.x * 256 + 2 * (threadIdx.x % 128) + is_odd;
  if (i >= n) return;
  if (is_odd) {
    out[i] = scramble_odd(in[i]);
  } else {
    out[i] = scramble_even(in[i]);
  }
}
