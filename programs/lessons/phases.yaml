program: phases.asm
gpu: toy
set: {memory.latency: 40}
constants: {THREADS: 32}
buffers:
  in:  ones:f32:THREADS
  out: zeros:f32:THREADS
launches:
  - {block: THREADS}
expect:
  out: {formula: ROUNDS * (WORK + 1)}
