; The smallest useful kernel: each thread squares its own element.
.kernel squares(in, out: u32*)
.reg    i, x: u32

  mad.u32        i, %ctaid.x, %ntid.x, %tid.x    ; i = blockIdx.x * blockDim.x + threadIdx.x
  ld.global.u32  x, in[i]
  mul.u32        x, x, x
  st.global.u32  out[i], x
  exit
