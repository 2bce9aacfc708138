; Threads exchange values through shared memory, with a barrier between the writes and the reads.
.kernel reverse(in, out: u32*)
.const  N = 8
.shared tile: u32[N]
.reg    x, mirror: u32

  ld.global.u32  x, in[%tid.x]
  st.shared.u32  tile[%tid.x], x
  bar                                            ; every warp has written its part
  sub.u32        mirror, N - 1, %tid.x
  ld.shared.u32  x, tile[mirror]
  st.global.u32  out[%tid.x], x
  exit
