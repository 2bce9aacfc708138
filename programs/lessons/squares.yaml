program: squares.asm
gpu: toy
buffers:
  in:  iota:u32:8
  out: zeros:u32:8
launches:
  - {grid: 2, block: 4}
expect:
  out: {formula: "in[i] * in[i]"}
