program: matvec.cu
gpu: fermi
constants: {N: 23040, K: 64}
buffers: {y: empty:f32:N, matrix: random:f32:NxK, x: random:f32:K}
launches:
  - {grid: N / 256, block: 256, args: {columns: K}}
expect:
  y: {formula: "sum(k, K, matrix[i * K + k] * x[k])", tolerance: 1e-5}
