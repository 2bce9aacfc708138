; Three ways to add up three loads. They differ only in their order and their registers.
.kernel one_by_one(in, out: u32*)
.reg    a, b, c, sum: u32
  ld.global.u32  a, in[%tid.x]
  mov.u32        sum, a
  ld.global.u32  b, in[%tid.x + 4]
  add.u32        sum, sum, b
  ld.global.u32  c, in[%tid.x + 8]
  add.u32        sum, sum, c
  st.global.u32  out[%tid.x], sum
  exit

.kernel loads_first(in, out: u32*)
.reg    a, b, c, sum: u32
  ld.global.u32  a, in[%tid.x]
  ld.global.u32  b, in[%tid.x + 4]
  ld.global.u32  c, in[%tid.x + 8]
  mov.u32        sum, a
  add.u32        sum, sum, b
  add.u32        sum, sum, c
  st.global.u32  out[%tid.x], sum
  exit

.kernel two_registers(in, out: u32*)
.reg    a, b, sum: u32
  ld.global.u32  a, in[%tid.x]
  ld.global.u32  b, in[%tid.x + 4]
  mov.u32        sum, a
  ld.global.u32  a, in[%tid.x + 8]
  add.u32        sum, sum, b
  add.u32        sum, sum, a
  st.global.u32  out[%tid.x], sum
  exit
