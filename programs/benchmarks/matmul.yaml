program: matmul.cu
gpu: fermi
constants: {N: 160}
buffers: {c: empty:f32:NxN, a: random:f32:NxN, b: random:f32:NxN}
launches:
  - {grid: [N / 16, N / 16], block: 16x16, args: {n: N}}
expect:
  c: {formula: "sum(k, N, a[row * N + k] * b[k * N + col])", tolerance: 1e-5}
