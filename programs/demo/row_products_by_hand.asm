; The kernel of row_products.cu in assembly, which needs no compiler. With WIDTH = 16, a column of the tile lies in one
; bank of GT200's shared memory. With WIDTH = 17, it is spread over all 16 banks.
;   halfwarp compare programs/demo/row_products_by_hand.asm --vary WIDTH=16,17

.kernel row_products(in, out: f32*)
.const  WIDTH = 16
.shared tile: f32[16 * WIDTH]
.reg    i, row_x, row_y, mine: u32
.reg    a, b, sum: f32

  mad24.u32      i, %tid.y, 16, %tid.x
  mad24.u32      i, %ctaid.x, 256, i
  ld.global.f32  a, in[i]
  mul24.u32      row_x, %tid.x, WIDTH
  mul24.u32      row_y, %tid.y, WIDTH
  add.u32        mine, row_y, %tid.x
  st.shared.f32  tile[mine], a
  mov.f32        sum, 0
  bar
.repeat 16, k
  ld.shared.f32  a, tile[row_y + k]      ; one word for a whole half-warp
  ld.shared.f32  b, tile[row_x + k]      ; a column of the tile
  mad.f32        sum, a, b, sum
.end
  st.global.f32  out[i], sum
  exit
