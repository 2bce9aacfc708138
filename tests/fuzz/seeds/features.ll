target triple = "nvptx64-nvidia-cuda"

%struct.Pair = type { i32, [2 x float] }

@tile = internal addrspace(3) global [4 x [8 x i32]] undef, align 16
@text = private constant [4 x i8] c"%d\0A\00"
@first = addrspace(1) global ptr getelementptr (i8, ptr @text, i64 1), align 8

define ptx_kernel void @k(ptr noalias %out, ptr byval(%struct.Pair) %pair, i8 signext %n) #0 !dbg !1 {
entry:
  %own = alloca <4 x i32>, align 16
  %t = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !2
  %low = and i32 %t, 3
  %cell = getelementptr inbounds [8 x i32], ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %low, i64 1
  store volatile i32 %t, ptr %cell, align 4
  switch i8 %n, label %loop [
    i8 1, label %done
  ]

loop:
  %i = phi i16 [ 0, %entry ], [ %next, %loop ]
  %v = insertelement <4 x i32> <i32 1, i32 2, i32 poison, i32 4>, i32 %t, i16 %i
  %w = shufflevector <4 x i32> %v, <4 x i32> zeroinitializer, <4 x i32> <i32 3, i32 2, i32 5, i32 0>
  %q = sdiv <4 x i32> %w, splat (i32 7)
  store <4 x i32> %q, ptr %own, align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr %own, i64 12, i1 false)
  %next = add nuw nsw i16 %i, 1
  %more = icmp samesign ult i16 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !3

done:
  %s = load %struct.Pair, ptr %pair
  %f = extractvalue %struct.Pair %s, 1, 0
  %g = call float @twice(float %f)
  %old = atomicrmw fadd ptr %out, float %g monotonic
  %both = cmpxchg ptr %cell, i32 0, i32 1 acq_rel monotonic
  %x = call i64 asm sideeffect "cvt.u64.u32 $0, $1;", "=l,r,~{memory}"(i32 %t)
  %wide = sext i64 %x to i128
  %square = mul i128 %wide, %wide
  store i128 %square, ptr %own
  ret void
}

define float @twice(float %0) {
  %2 = fmul contract float %0, 2.000000e+00
  %3 = fadd contract float %2, 0x3FF0000000000000
  ret float %3
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { convergent "nvvm.maxntid"="128" }

!0 = !DIFile(filename: "k.cu", directory: "")
!1 = distinct !DISubprogram(name: "k", file: !0, line: 1)
!2 = !DILocation(line: 2, column: 3, scope: !1)
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.disable"}
