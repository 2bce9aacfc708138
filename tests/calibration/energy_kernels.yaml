# The launches of energy.cu, for halfwarp. Choose one with --kernel.
program: energy_kernels.cu
gpu: hopper
buffers: {c: zeros:f32:16777216, a: ones:f32:16777216, b: ones:f32:768x768}
launches:
  - {kernel: saxpy, grid: 65536, block: 256, args: [c, a, 16777216]}
  - {kernel: naive_matmul, grid: 24x24, block: 32x32, args: [c, a, b, 768]}
  - {kernel: tiled_matmul, grid: 24x24, block: 32x32, args: [c, a, b, 768]}
  - {kernel: naive_transpose, grid: 128x128, block: 32x32, args: [c, a, 4096]}
  - {kernel: potentials, grid: 528, block: 256, args: [c, a, 1024]}
