# Latency hiding, in assembly. The expected sums come from a formula, and the limits from the solution.
program: solution.asm
submission: column_sums.asm
gpu: gt200
check: true
max_cycles: 1e6
constants: {ROWS: 64}
buffers:
  sums: empty:u32:32
  matrix: random:u32:ROWSx32
launches:
  - {kernel: column_sums, block: 32, args: [sums, matrix, ROWS]}
expect:
  sums: {formula: "sum(r, ROWS, matrix[32 * r + i])"}

cases:
  right sums: {points: 1}
  some loads overlap:
    limits: {cycles: 2.5 * reference}
    points: 2
    hint: Load the next rows into other registers before you add the first.
  many loads overlap:
    limits: {cycles: 1.25 * reference}
    points: 2
  few registers:
    limits: {cycles: 1.25 * reference, occupancy.registers_per_thread: 16}
    points: 3
    hint: Every register that you declare counts, whether or not you use it.
  a taller matrix on Fermi:
    hidden: true
    gpu: fermi
    constants: {ROWS: 200}
    limits: {cycles: 1.4 * reference}
    points: 2
