program: digits.asm
gpu: toy
buffers:
  in:  [7, 512, 42, 3]
  out: zeros:u32:4
launches:
  - {block: 4}
expect:
  out: [1, 3, 2, 1]
