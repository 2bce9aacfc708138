# A whole program, with its own main. Its output is compared with the solution's.
program: solution.cu
gpu: fermi
check: true
max_cycles: 1e5
constants: {N: 1024, STEPS: 10}
args: [N, STEPS]
output: {reference: solution.cu, tolerance: 1e-3}
limits:
  flops.single: {min: reference / 2}     # so that the work cannot stay on the CPU

cases:
  an even number of steps: {points: 1}
  an odd number of steps:
    constants: {N: 1000, STEPS: 7}
    points: 2
    hint: If you swap two buffers, think about which of them holds the last step, and about the two ends.
  the rod stays on the GPU:
    limits: {copies.to_device.bytes: 4 * N, copies.to_host.bytes: 4 * N}
    points: 4
    hint: The host does not need the rod between steps. Keep two buffers on the GPU, and swap the pointers.
  coalesced:
    limits: {global.loads.bytes_moved: 1.5 * reference, global.stores.bytes_moved: 1.5 * reference}
    points: 2
    hint: Give neighbouring cells to neighbouring threads.
  a very short rod:
    hidden: true
    constants: {N: 3, STEPS: 5}
    points: 1
