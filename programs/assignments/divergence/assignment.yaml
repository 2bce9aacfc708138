# Divergence: the limits are relative to the solution's figures, so they hold for any version of clang.
program: solution.cu
gpu: fermi
check: true
max_cycles: 2e5
constants: {N: 1024}
buffers:
  result: empty:u32:N
  values: random:u32:N
launches:
  - {kernel: scramble, grid: (N + 255) / 256, block: 256, args: [result, values, N]}
expect:
  result: {reference: solution.cu}

cases:
  whole blocks: {points: 1}
  a last block that is not full:
    constants: {N: 777}
    points: 1
    hint: Compare n with the element that a thread handles, and not with the thread's own number.
  no idle lanes:
    limits: {warp_instructions: 1.25 * reference}
    points: 4
    hint: A branch costs nothing extra if all 32 threads of a warp take the same side.
  fast on a full chip:
    constants: {N: 30720}
    limits: {cycles: 1.25 * reference}
    points: 2
  an odd size:
    hidden: true
    constants: {N: 4001}
    limits: {warp_instructions: 1.25 * reference}
    points: 2
