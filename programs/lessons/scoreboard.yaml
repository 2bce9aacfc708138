# All three kernels; --kernel picks one.
program: scoreboard.asm
gpu: toy
buffers:
  in:  iota:u32:12
  out: zeros:u32:4
launches:
  - {kernel: one_by_one, block: 4, expect: {out: {formula: 3 * i + 12}}}
  - {kernel: loads_first, block: 4, expect: {out: {formula: 3 * i + 12}}}
  - {kernel: two_registers, block: 4, expect: {out: {formula: 3 * i + 12}}}
