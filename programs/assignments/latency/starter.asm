; Thread t adds up column t. The matrix has 32 columns, and is stored row by row.

.kernel column_sums(sums: u32*, matrix: u32*, rows: u32)
.reg    i, end, sum, v: u32
.reg    more: pred

  mov.u32        i, %tid.x
  mov.u32        sum, 0
  shl.u32        end, rows, 5
next:
  ld.global.u32  v, matrix[i]
  add.u32        sum, sum, v
  add.u32        i, i, 32
  setp.lt.u32    more, i, end
  @more bra next
  st.global.u32  sums[%tid.x], sum
  exit
