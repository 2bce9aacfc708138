// Hand-written IR for control flow, memory and calls: its results, and the PTX that decides its cycles.
#include <fmt/core.h>

#include "tests/llvm/ir_kernels.hpp"

namespace halfwarp::testing {
namespace {

constexpr const char* kTile = "@tile = internal addrspace(3) global [8 x [4 x i64]] undef, align 16\n";

TEST_CASE("phis may swap their values, and be read after their loop", "[llvm]") {
  const std::string body = R"(
  br label %loop
loop:
  %x = phi i64 [ 1, %entry ], [ %y, %loop ]
  %y = phi i64 [ 20, %entry ], [ %x, %loop ]
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %a
  br i1 %more, label %loop, label %done
done:
  %hundreds = mul i64 %i, 100
  %r = add i64 %hundreds, %x)";
  CHECK(run_ir(ir_kernel(body), {1, 2, 3, 10}) == Longs{1, 120, 201, 920});
}

TEST_CASE("a switch finds each case, and the blocks after it do not rely on its comparisons", "[llvm]") {
  const std::string body = R"(
  switch i64 %a, label %other [
    i64 -5, label %done
    i64 1, label %done
    i64 2, label %two
    i64 70, label %two
    i64 9, label %other
    i64 80, label %done
  ]
two:
  br label %done
other:
  %is_nine = icmp eq i64 %a, 9
  %is_two = icmp ne i64 %a, 2
  %both = and i1 %is_nine, %is_two
  %either = select i1 %both, i64 9, i64 0
  br label %done
done:
  %r = phi i64 [ 1, %entry ], [ 1, %entry ], [ 1, %entry ], [ 2, %two ], [ %either, %other ])";
  CHECK(run_ir(ir_kernel(body), {UINT64_MAX - 4, 0, 1, 2, 9, 70, 80, 81}) == Longs{1, 0, 1, 2, 9, 2, 1, 0});
}

TEST_CASE("a pointer keeps its space through a choice, unless the spaces differ", "[llvm]") {
  const auto kernel = [](const std::string& other) {
    return ir_kernel(fmt::format(R"(
  %own = alloca i64
  %row = getelementptr [4 x i64], ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %t
  %next = getelementptr i64, ptr %row, i64 1
  store i64 5, ptr %row
  store i64 6, ptr %next
  store i64 7, ptr %own
  %c = trunc i64 %a to i1
  %p = select i1 %c, ptr %row, ptr {}
  %r = load volatile i64, ptr %p)",
                                 other),
                     kTile);
  };
  CHECK(run_ir(kernel("%next"), {1, 0}) == Longs{5, 6});
  CHECK_CONTAINS(ptx_of_ir(kernel("%next")), "ld.shared.volatile.u64");
  CHECK(run_ir(kernel("%own"), {1, 0}) == Longs{5, 7});
  CHECK(run_ir(kernel("%from_right"), {1, 0}, {8, 9}) == Longs{5, 9});
  CHECK_CONTAINS(ptx_of_ir(kernel("%own")), "ld.volatile.u64");
  CHECK(read_ir(kernel("%next")).kernel().shared_arrays.at(0).declared_shape == std::vector<unsigned>{8, 4});
}

TEST_CASE("a constant leaves an index only if the index cannot wrap", "[llvm]") {
  const auto kernel = [](const char* flag) {
    return ir_kernel(fmt::format(R"(
  %i = trunc i64 %a to i8
  %j = add {} i8 %i, 2
  %k = zext i8 %j to i64
  %p = getelementptr i64, ptr %right, i64 %k
  %r = load i64, ptr %p)",
                                 flag));
  };
  CHECK(run_ir(kernel(""), {254, 255, 0}, {10, 11, 12}) == Longs{10, 11, 12});
  CHECK_CONTAINS(ptx_of_ir(kernel("nuw")), "+16];");
}

TEST_CASE("aligned neighbours become one access, but not past a store that may overlap", "[llvm]") {
  const auto ptx = [](const char* attributes, unsigned alignment) {
    return ptx_of_ir(fmt::format(R"(define ptx_kernel void @k(ptr %out, ptr {} %in) {{
  %second = getelementptr i8, ptr %in, i64 4
  %x = load float, ptr %in, align {}
  store float %x, ptr %out
  %y = load float, ptr %second, align 4
  store float %y, ptr %out
  ret void
}})",
                                 attributes, alignment));
  };
  CHECK_CONTAINS(ptx("noalias", 8), "ld.global.v2.f32");
  CHECK_CONTAINS(ptx("noalias readonly", 8), "ld.global.nc.v2.f32");
  CHECK(ptx("noalias", 4).find(".v2") == std::string::npos);
  CHECK(ptx("readonly", 8).find(".v2") == std::string::npos);
  CHECK(ptx("readonly", 8).find(".nc") == std::string::npos);

  const std::string overwritten = R"(
  %high = getelementptr i32, ptr %from_right, i64 1
  %x = load i32, ptr %from_right, align 8
  store i32 77, ptr %high
  %y = load i32, ptr %high
  %sum = add i32 %x, %y
  %r = zext i32 %sum to i64)";
  CHECK(run_ir(ir_kernel(overwritten), {0}, {0x5'0000'0001}) == Longs{78});
}

TEST_CASE("a variable that is only copied whole stays out of memory", "[llvm]") {
  const auto kernel = [](const char* index) {
    return ir_kernel(fmt::format(R"(
  %own = alloca [2 x i64]
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %own, ptr align 8 %right, i64 16, i1 false)
  %p = getelementptr i64, ptr %own, i64 {}
  %r = load i64, ptr %p)",
                                 index),
                     "declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)");
  };
  CHECK(run_ir(kernel("1"), {0, 0}, {5, 0x6'0000'0007}) == Longs{0x6'0000'0007, 0x6'0000'0007});
  CHECK(read_ir(kernel("1")).kernel().local_bytes == 0);
  CHECK(run_ir(kernel("%a"), {1, 0}, {5, 6}) == Longs{6, 5});
  CHECK(read_ir(kernel("%a")).kernel().local_bytes == 16);
}

TEST_CASE("the part of an address that a loop does not change is added before it", "[llvm]") {
  const std::string kernel = ir_kernel(R"(
  %row = trunc i64 %a to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %r, %loop ]
  %at = add nsw i32 %i, %row
  %p = getelementptr i64, ptr %right, i32 %at
  %x = load i64, ptr %p
  %r = add i64 %sum, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %done
done:)");
  CHECK(run_ir(kernel, {2, 1, 0, 0}, {1, 20, 300, 4000}) == Longs{4300, 320, 21, 21});
  const std::string ptx = ptx_of_ir(kernel);
  const std::size_t in_loop = ptx.find("mul.wide", ptx.find("$loop_1:"));
  CHECK(in_loop == ptx.rfind("mul.wide"));
  CHECK(ptx.rfind("mul.wide", in_loop - 1) > ptx.find("cvt.u32.u64"));
}

TEST_CASE("values that are not aligned, or have odd sizes, go to memory in pieces", "[llvm]") {
  const std::string body = R"(
  %own = alloca [16 x i8], align 8
  store <{ i8, i64, i24 }> <{ i8 1, i64 0, i24 -1 }>, ptr %own, align 8
  %odd = getelementptr i8, ptr %own, i64 1
  store i64 %a, ptr %odd, align 1
  %later = getelementptr i8, ptr %own, i64 6
  %x = load i40, ptr %later, align 2
  %r = zext i40 %x to i64)";
  CHECK(run_ir(ir_kernel(body), {0x8877'6655'4433'2211}) == Longs{0xFF'FF88'7766});
}

TEST_CASE("copies and fills of any length are right, also where they overlap", "[llvm]") {
  const std::string body = R"(
  %own = alloca [2000 x i8], align 8
  call void @llvm.memset.p0.i64(ptr align 8 %own, i8 -18, i64 2000, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %own, ptr align 8 @digits, i64 7, i1 false)
  %end = getelementptr i8, ptr %own, i64 1
  %up = icmp ne i64 %b, 0
  %source = select i1 %up, ptr %own, ptr %end
  %target = select i1 %up, ptr %end, ptr %own
  call void @llvm.memmove.p0.p0.i64(ptr %target, ptr %source, i64 %a, i1 false)
  %r = load i64, ptr %own)";
  const std::string rest = R"(@digits = constant [8 x i8] c"\01\02\03\04\05\06\07\08", align 8
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1))";
  CHECK(run_ir(ir_kernel(body, rest), {0, 3, 3}, {0, 0, 1}) ==
        Longs{0xEE07'0605'0403'0201, 0xEE07'0605'0404'0302, 0xEE07'0605'0302'0101});
}

TEST_CASE("calls pass structures and copies, recurse, and go through pointers", "[llvm]") {
  const std::string body = R"(
  %own = alloca i64
  store i64 %a, ptr %own
  %slot = getelementptr [2 x ptr], ptr addrspace(4) @table, i64 0, i64 %b
  %function = load ptr, ptr addrspace(4) %slot
  %pair = call { i64, i1 } %function(ptr byval(i64) %own)
  %x = extractvalue { i64, i1 } %pair, 0
  %flag = extractvalue { i64, i1 } %pair, 1
  %kept = load i64, ptr %own
  %extra = select i1 %flag, i64 %kept, i64 0
  %r = add i64 %x, %extra)";
  const std::string rest = R"(@table = addrspace(4) constant [2 x ptr] [ptr @factorial, ptr @"one.thousand"]
define { i64, i1 } @"one.thousand"(ptr byval(i64) %p) {
  ret { i64, i1 } { i64 1000, i1 false }
}
define { i64, i1 } @factorial(ptr byval(i64) %0) {
  %2 = load i64, ptr %0
  %3 = icmp eq i64 %2, 0
  br i1 %3, label %4, label %5
4:
  ret { i64, i1 } { i64 1, i1 true }
5:
  %6 = sub i64 %2, 1
  store i64 %6, ptr %0
  %7 = call { i64, i1 } @factorial(ptr byval(i64) %0)
  %8 = extractvalue { i64, i1 } %7, 0
  %9 = mul i64 %8, %2
  %10 = insertvalue { i64, i1 } %7, i64 %9, 0
  ret { i64, i1 } %10
})";
  CHECK(run_ir(ir_kernel(body, rest), {0, 5, 5}, {0, 0, 1}) == Longs{1, 125, 1000});
}

TEST_CASE("atomics, shuffles, barriers and inline assembly work as clang 22 writes them", "[llvm]") {
  const std::string body = R"(
  %old = atomicrmw volatile sub ptr addrspace(1) @total, i64 %a monotonic, align 8
  %pair = cmpxchg ptr %from_right, i64 7, i64 100 syncscope("device") acq_rel monotonic, align 8
  %swapped = extractvalue { i64, i1 } %pair, 1
    #dbg_value(i1 %swapped, !0, !DIExpression(), !0)
  fence seq_cst
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %swapped)
  %other = tail call noundef range(i32 0, 32) i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 3, i32 %t, i32 1, i32 31) #0
  %digits = call i32 asm "{ mad.lo.s32 $0, $0, $3, ${2:r}; }", "=r,0,r,n"(i32 %count, i32 %other, i32 10)
  %wide = zext nneg i32 %digits to i64
  %left_over = load atomic i64, ptr addrspace(1) @total acquire, align 8
  %r = add i64 %wide, %left_over)";
  const std::string rest = R"(@total = addrspace(1) externally_initialized global i64 1000, align 8
declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32)
attributes #0 = { convergent memory(inaccessiblemem: readwrite) "a"="b" }
!0 = !{})";
  CHECK(run_ir(ir_kernel(body, rest), {100, 200}, {7, 8}) == Longs{711, 710});
}

TEST_CASE("a kernel's bounds, names and rolled loops come from either form of IR", "[llvm]") {
  const Kernel old_form = read_ir(R"(define void @k(float addrspace(3)* %tile, i32 %n.coerce) !reqd_work_group_size !2 {
  ret void
}
!nvvm.annotations = !{!0, !1}
!0 = !{void (float addrspace(3)*, i32)* @k, !"kernel", i32 1}
!1 = !{void (float addrspace(3)*, i32)* @k, !"maxntidx", i32 128, !"minctasm", i32 3}
!2 = !{i32 8, i32 4, i32 1})")
                              .kernel();
  CHECK(old_form.launch_bound == 32);
  CHECK(old_form.min_blocks == 3);
  CHECK(old_form.parameters.at(0).is_shared);
  CHECK(old_form.parameters.at(1).name == "n");

  const std::string new_form = R"(define ptx_kernel void @k(i1 %again) #0 {
  br label %loop
loop:
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
attributes #0 = { "nvvm.maxntid"="16,4" "nvvm.maxnreg"="40" }
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"})";
  CHECK(read_ir(new_form).kernel().launch_bound == 64);
  CHECK(read_ir(new_form).kernel().register_limit == 40);
  CHECK_CONTAINS(ptx_of_ir(new_form), "\"nounroll\"");
}

}  // namespace
}  // namespace halfwarp::testing
