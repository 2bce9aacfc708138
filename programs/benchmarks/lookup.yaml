program: lookup.cu
gpu: fermi
constants: {N: 30720, KEY: 80, BUCKETS: 65521}
buffers: {found: empty:i32:N, keys: random:u8:NxKEY, table: random:i32:BUCKETS}
launches:
  - {grid: N / 256, block: 256, args: {key_bytes: KEY, buckets: BUCKETS}}
expect:
  found: {formula: "table[sum(k, KEY, keys[i * KEY + k] * (k + 31)) % BUCKETS]"}
