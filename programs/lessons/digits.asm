; A loop that lanes leave at different times: each thread counts the decimal digits of its number.
.kernel digits(in, out: u32*)
.reg    x, count: u32
.reg    more: pred

  ld.global.u32  x, in[%tid.x]
  mov.u32        count, 0
again:
  add.u32        count, count, 1
  div.u32        x, x, 10
  setp.ne.u32    more, x, 0
  @more bra again
  st.global.u32  out[%tid.x], count
  exit
