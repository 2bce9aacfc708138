// Cache-sensitive. A key-value store: each thread hashes its own key, a byte at a time, and reads the table there.
__global__ void lookup(int* found, const unsigned char* keys, const int* table, int key_bytes, unsigned buckets) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned hash = 0;
#pragma unroll 1  // or a warp would read much of a line before another could evict it
  for (int k = 0; k < key_bytes; ++k) hash += keys[i * key_bytes + k] * (k + 31);
  found[i] = table[hash % buckets];
}
