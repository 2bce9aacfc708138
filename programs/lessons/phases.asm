; Rounds of arithmetic, each of which ends with a load. Round-robin, greedy and two-level all differ on it.
.kernel phases(in, out: f32*)
.const  WORK = 2, ROUNDS = 3
.reg    round: u32
.reg    a, b, v: f32
.reg    more: pred

  mov.u32        round, 0
  mov.f32        a, 0
  mov.f32        b, 0
loop:
.repeat WORK / 2
  add.f32        a, a, 1.0
  add.f32        b, b, 1.0
.end
  ld.global.f32  v, in[%tid.x]
  add.f32        a, a, v                         ; waits for the load
  add.u32        round, round, 1
  setp.lt.u32    more, round, ROUNDS
  @more bra loop
  add.f32        a, a, b
  st.global.f32  out[%tid.x], a
  exit
