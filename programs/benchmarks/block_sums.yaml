program: block_sums.cu
gpu: fermi
constants: {N: 131072}
buffers: {sums: empty:i32:N/256, values: random:i32:N}
launches:
  - {grid: N / 256, block: 256}
expect:
  sums: {formula: "sum(k, 256, values[256 * i + k])"}
