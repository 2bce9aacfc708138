program: row_products_by_hand.asm
gpu: gt200
constants: {MATRICES: 480}
buffers:
  in:  random:f32:256*MATRICES
  out: zeros:f32:256*MATRICES
launches:
  - {grid: MATRICES, block: [16, 16]}
expect:
  out: {formula: "sum(k, 16, in[i / 16 * 16 + k] * in[i / 256 * 256 + i % 16 * 16 + k])", tolerance: 1e-5}
