program: spmv.cu
gpu: fermi
constants: {N: 30720, MEAN: 24}           # rows, and entries in a row
buffers:
  y: empty:f32:N
  starts: {type: i32, formula: i * MEAN + i * i % 11, shape: N + 1}
  jitter: random:i32:(N+1)*MEAN
  columns: {type: i32, formula: "(i / MEAN + jitter[i]) % N", shape: (N + 1) * MEAN}   # near the diagonal
  values: random:f32:(N+1)*MEAN
  x: random:f32:N
launches:
  - {grid: N / 256, block: 256}
expect:
  y:
    tolerance: 1e-5
    formula: sum(k, starts[i + 1] - starts[i], values[starts[i] + k] * x[columns[starts[i] + k]])
