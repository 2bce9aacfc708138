program: laps.asm
gpu: fermi
buffers:
  in:  ones:u32:KB*256
  out: zeros:u32:32
launches:
  - {block: 32}
expect:
  out: {formula: LOADS}
