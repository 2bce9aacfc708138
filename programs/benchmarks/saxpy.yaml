program: saxpy.cu
gpu: fermi
constants: {N: 262144}
buffers: {out: empty:f32:N, x: random:f32:N, y: random:f32:N}
launches:
  - {grid: N / 256, block: 256, args: {a: 2}}
expect:
  out: {formula: "2 * x[i] + y[i]", tolerance: 1e-6}
