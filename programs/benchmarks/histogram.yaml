program: histogram.cu
gpu: fermi
constants: {N: 23040, EACH: 4}
buffers: {counts: zeros:i32:100, values: random:i32:N*EACH}
launches:
  - {grid: N / 256, block: 256, args: {each: EACH}}
expect:
  counts: {formula: "sum(k, N * EACH, values[k] == i)"}
