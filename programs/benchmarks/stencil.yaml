program: stencil.cu
gpu: fermi
constants: {N: 448, W: N + 2}
buffers: {out: empty:f32:NxN, in: random:f32:WxW}
launches:
  - {grid: [N / 32, N / 8], block: 32x8, args: {n: N}}
expect:
  out:
    tolerance: 1e-5
    formula: 0.2 * (sum(k, 3, in[(row + 1) * W + col + k]) + in[row * W + col + 1] + in[(row + 2) * W + col + 1])
