program: divisors.cu
gpu: fermi
constants: {N: 30720}
buffers: {counts: empty:i32:N, numbers: random:i32:N}
launches:
  - {grid: N / 256, block: 256}
expect:
  counts: {formula: "sum(k, numbers[i] / 2, numbers[i] % (k + 1) == 0)"}
