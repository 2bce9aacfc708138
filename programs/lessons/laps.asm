; One warp goes round and round an array of KB kilobytes, reading one 128-byte line at a time.
.kernel laps(in, out: u32*)
.const  KB = 8, LOADS = 32768
.reg    loads, at, v, sum: u32
.reg    more, wraps: pred

  mov.u32        at, %tid.x
  mov.u32        loads, 0
  mov.u32        sum, 0
next:
  ld.global.u32  v, in[at]
  add.u32        at, at, 32
  add.u32        loads, loads, 1
  setp.ge.u32    wraps, at, KB * 256
  setp.lt.u32    more, loads, LOADS
  @wraps mov.u32 at, %tid.x
  add.u32        sum, sum, v                     ; waits for the load
  @more bra next
  st.global.u32  out[%tid.x], sum
  exit
