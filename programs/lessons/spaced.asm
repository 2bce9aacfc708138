; Each warp reads WORDS neighbouring words at each of four places. The places are APART bytes from each other.
.kernel spaced(in, out: u32*)
.const  APART = 256, WORDS = 32
.reg    warp, lane, at, v0, v1, v2, v3: u32
.reg    skip: pred

  and.u32        lane, %tid.x, 31
  setp.ge.u32    skip, lane, WORDS
  @skip exit
  mad24.u32      warp, %ctaid.x, %ntid.x, %tid.x
  shr.u32        warp, warp, 5
  mad24.u32      at, warp, APART, lane           ; in words, so four places for each warp
  ld.global.u32  v0, in[at]
  ld.global.u32  v1, in[at + APART / 4]
  ld.global.u32  v2, in[at + 2 * APART / 4]
  ld.global.u32  v3, in[at + 3 * APART / 4]
  add.u32        v0, v0, v1
  add.u32        v2, v2, v3
  add.u32        v0, v0, v2
  setp.ne.u32    skip, %ctaid.x, 0
  @!skip st.global.u32 out[%tid.x], v0           ; one block stores, so the traffic is nearly all loads
  exit
