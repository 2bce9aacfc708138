# The examples that the playground offers, by their launch files in programs/. A note is shown above the editor.
Start here:
  transpose4:
    summary: A bank conflict that is small enough to follow by hand.
    note: |-
      Four warps transpose a tile. Orange is time lost to a bank conflict.
      1. Press Pin, to keep this run.
      2. On line 5, change PAD = 0 to PAD = 1, and watch the orange go.
      3. Paste a CUDA kernel of your own over this one, or open the Lessons.
  demo/row_products:
    summary: The same lesson in CUDA, on a GTX 280.
    note: |-
      Press Explain to have the problem measured. Then press Pin, and change WIDTH to 17 on line 6.
      Your first edit downloads the CUDA compiler, which this browser then keeps.
  vector_add: Coalesced accesses, and a guarded exit.
  lessons/phases:
    summary: One kernel on which every warp scheduler differs.
    note: Press Pin, and then choose another scheduler.
  divergence: A warp that runs both sides of a branch.
  latency_hiding:
    summary: Why a GTX 280 needs six warps to hide the latency of arithmetic.
    note: Type WARPS=6 in the field under the editor, and watch the gaps close.
Exercises, marked as you type:
  homework/homework: Transpose a matrix, with every access coalesced and no bank conflict.
  assignments/divergence/assignment: Keep every lane of a warp busy.
  assignments/latency/assignment: Hide the latency of memory with one warp, in assembly.
CUDA and OpenCL:
  cuda/transpose: Three transposes, each faster than the last.
  cuda/reduction: A sum that is optimised in seven steps.
  benchmarks/matmul: A product of matrices, through tiles in shared memory.
  benchmarks/histogram: Atomics in shared and in global memory.
  benchmarks/stencil: A step of heat flow on a grid.
  cuda/rotate: A texture whose coordinates wrap round.
  modern/lock: A lock that works from Volta on, and hangs before.
  modern/precision: Floats, halves and tensor cores.
  modern/swizzle: Bank conflicts of ldmatrix, and the swizzle that cures them.
  modern/double_buffer: Asynchronous copies that overlap with computing.
  opencl/transpose: A tile that is passed as a __local argument.
  opencl/edges: Reading and writing images in OpenCL.
Assembly:
  lessons/squares: The smallest useful kernel.
  lessons/scoreboard: Three ways to add up three loads.
  demo/strided_copy: How an offset or a stride spoils coalescing.
  shared_access: Shared memory, read with a stride of your choice.
  transpose_naive: A transpose whose writes are not coalesced.
  transpose_tiled: Coalesced through a tile, but with bank conflicts.
  transpose_padded: The tile with one word of padding.
  reduction: Two launches, and dynamic shared memory.
  matmul_tiled: Reusing data through shared memory.
  l1_thrash: A cache that thrashes under one scheduler, and not under another.
  constant_filter: Constant memory, read at one address and at many.
  texture_zoom: Bilinear filtering in one instruction.
