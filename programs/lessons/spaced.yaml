program: spaced.asm
gpu: gt200
constants: {WARPS: 3840}
buffers:
  in:  ones:u32:WARPS*APART
  out: zeros:u32:256
launches:
  - {grid: WARPS / 8, block: 256}
expect:
  out: {formula: 4 * (i % 32 < WORDS)}
