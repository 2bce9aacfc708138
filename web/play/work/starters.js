// What a new project begins with.

export const STARTERS = [
  {
    name: 'kernel.cu',
    text: `// Write a kernel here, or paste one over this. The form below launches it.
__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}
`,
  },
  {
    name: 'kernel.cl',
    text: `// Write a kernel here, or paste one over this. The form below launches it.
__kernel void saxpy(int n, float a, __global const float* x, __global float* y) {
  int i = get_global_id(0);
  if (i < n) y[i] = a * x[i] + y[i];
}
`,
  },
  {
    name: 'kernel.asm',
    text: `; Each line is one instruction that a warp issues. Lesson 0 teaches the language.
.kernel squares(in: f32*, out: f32*)
.reg    i: u32, x: f32

  mad.u32        i, %ctaid.x, %ntid.x, %tid.x
  ld.global.f32  x, in[i]
  mul.f32        x, x, x
  st.global.f32  out[i], x
  exit
`,
  },
  {
    name: 'kernel.ptx',
    text: `// Paste what nvcc -ptx writes over this. The form below launches it.
.version 7.0
.target sm_70
.address_size 64

.visible .entry number_threads(.param .u64 out) {
  .reg .b32 %r<2>;
  .reg .b64 %rd<4>;
  ld.param.u64 %rd1, [out];
  mov.u32 %r1, %tid.x;
  mul.wide.u32 %rd2, %r1, 4;
  add.s64 %rd3, %rd1, %rd2;
  cvt.rn.f32.u32 %r1, %r1;
  st.global.f32 [%rd3], %r1;
  ret;
}
`,
  },
];
