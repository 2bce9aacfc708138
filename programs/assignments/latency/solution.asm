; Eight loads start before the first is used, so the warp waits for memory once for every eight rows.

.kernel column_sums(sums: u32*, matrix: u32*, rows: u32)
.reg    i, end, sum, a, b, c, d, e, f, g, h: u32
.reg    more: pred

  mov.u32        i, %tid.x
  mov.u32        sum, 0
  shl.u32        end, rows, 5
next:
  ld.global.u32  a, matrix[i]
  ld.global.u32  b, matrix[i + 32]
  ld.global.u32  c, matrix[i + 64]
  ld.global.u32  d, matrix[i + 96]
  ld.global.u32  e, matrix[i + 128]
  ld.global.u32  f, matrix[i + 160]
  ld.global.u32  g, matrix[i + 192]
  ld.global.u32  h, matrix[i + 224]
  add.u32        i, i, 256               ; these two need no load, so they go first
  setp.lt.u32    more, i, end
  add.u32        a, a, b                 ; in pairs, since an addition has a latency too
  add.u32        c, c, d
  add.u32        e, e, f
  add.u32        g, g, h
  add.u32        a, a, c
  add.u32        e, e, g
  add.u32        sum, sum, a
  add.u32        sum, sum, e
  @more bra next
  st.global.u32  sums[%tid.x], sum
  exit
