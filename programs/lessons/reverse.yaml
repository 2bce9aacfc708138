program: reverse.asm
gpu: toy
buffers:
  in:  iota:u32:N
  out: zeros:u32:N
launches:
  - {block: N}
expect:
  out: {formula: "in[N - 1 - i]"}
