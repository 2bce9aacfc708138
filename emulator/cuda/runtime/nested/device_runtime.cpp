#include "emulator/cuda/runtime/nested/device_runtime.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "emulator/cuda/runtime/properties.hpp"

namespace halfwarp::cuda {
namespace {

// The PTX has these numbers.
static_assert(sizeof(QueueRecord) == 64 && offsetof(QueueRecord, kind) == 44 && offsetof(QueueRecord, thread) == 48);
static_assert(offsetof(QueueHead, errors) == 64 && sizeof(QueueHead) == 65600 && cudaErrorInvalidConfiguration == 9);

constexpr const char* kDeviceRuntime = R"(
.global .align 64 .b8 {queue}[65600];

.func (.reg .b64 %thread) __cudaCDPThread() {{
  .reg .b32 %a, %b, %c, %block, %inner;
  .reg .b64 %wide, %size;
  mov.u32 %a, %ctaid.z; mov.u32 %b, %nctaid.y; mov.u32 %c, %ctaid.y; mad.lo.u32 %block, %a, %b, %c;
  mov.u32 %b, %nctaid.x; mov.u32 %c, %ctaid.x; cvt.u64.u32 %wide, %c; mad.wide.u32 %thread, %block, %b, %wide;
  mov.u32 %a, %tid.z; mov.u32 %b, %ntid.y; mov.u32 %c, %tid.y; mad.lo.u32 %inner, %a, %b, %c;
  mov.u32 %a, %ntid.x; mov.u32 %c, %tid.x; mad.lo.u32 %inner, %inner, %a, %c;
  mov.u32 %c, %ntid.z; mul.lo.u32 %a, %a, %b; mul.wide.u32 %size, %a, %c;
  cvt.u64.u32 %wide, %inner; mad.lo.u64 %thread, %thread, %size, %wide;
  ret;
}}

.func (.reg .b64 %word, .reg .b32 %bit) __cudaCDPErrorBit() {{
  .reg .b32 %low;
  .reg .b64 %thread, %queue;
  call (%thread), __cudaCDPThread, ();
  cvt.u32.u64 %low, %thread; and.b32 %bit, %low, 31; shl.b32 %bit, 1, %bit;
  shr.u32 %low, %low, 5; and.b32 %low, %low, 16383;
  mov.u64 %queue, {queue}; mad.wide.u32 %word, %low, 4, %queue; add.u64 %word, %word, 64;
  ret;
}}

.func (.reg .b64 %record) __cudaCDPRecord(.reg .b64 %bytes) {{
  .reg .pred %fits;
  .reg .b64 %queue, %size, %start, %end, %room;
  mov.u64 %queue, {queue};
  add.u64 %size, %bytes, 127; and.b64 %size, %size, -64;
  ld.global.u64 %room, [%queue+8];
  atom.global.add.u64 %start, [%queue], %size;
  add.u64 %end, %start, %size; setp.le.u64 %fits, %end, %room;
  add.u64 %record, %queue, %start; add.u64 %record, %record, 65600;
  @%fits st.global.u64 [%record+56], %bytes;
  selp.b64 %record, %record, 0, %fits;
  ret;
}}

.func (.param .b64 buffer) cudaGetParameterBuffer(.param .b64 alignment, .param .b64 bytes) {{
  .reg .pred %fits;
  .reg .b64 %bytes, %record;
  ld.param.u64 %bytes, [bytes];
  call (%record), __cudaCDPRecord, (%bytes);
  setp.ne.u64 %fits, %record, 0;
  @%fits add.u64 %record, %record, 64;
  st.param.b64 [buffer], %record;
  ret;
}}

.func (.param .b32 error) cudaLaunchDevice(.param .b64 name, .param .b64 buffer, .param .align 4 .b8 grid[12],
    .param .align 4 .b8 block[12], .param .b32 shared, .param .b64 stream) {{
  .reg .pred %bad;
  .reg .b32 %gx, %gy, %gz, %bx, %by, %bz, %shared, %n, %bit;
  .reg .b64 %name, %record, %stream, %thread, %word;
  ld.param.u64 %name, [name]; ld.param.u64 %record, [buffer]; ld.param.u64 %stream, [stream];
  ld.param.u32 %gx, [grid]; ld.param.u32 %gy, [grid+4]; ld.param.u32 %gz, [grid+8];
  ld.param.u32 %bx, [block]; ld.param.u32 %by, [block+4]; ld.param.u32 %bz, [block+8];
  ld.param.u32 %shared, [shared];
  setp.gt.u32 %bad, %shared, {shared};
  sub.u32 %n, %gx, 1; setp.ge.or.u32 %bad, %n, {grid_x}, %bad;
  sub.u32 %n, %gy, 1; setp.ge.or.u32 %bad, %n, {grid_y}, %bad;
  sub.u32 %n, %gz, 1; setp.ge.or.u32 %bad, %n, {grid_z}, %bad;
  sub.u32 %n, %bx, 1; setp.ge.or.u32 %bad, %n, {block_x}, %bad;
  sub.u32 %n, %by, 1; setp.ge.or.u32 %bad, %n, {block_y}, %bad;
  sub.u32 %n, %bz, 1; setp.ge.or.u32 %bad, %n, {block_z}, %bad;
  mul.lo.u32 %n, %bx, %by; mul.lo.u32 %n, %n, %bz; setp.gt.or.u32 %bad, %n, {threads}, %bad;
  call (%thread), __cudaCDPThread, ();
  selp.b32 %n, 2, 1, %bad;
  sub.u64 %record, %record, 64;
  st.global.v2.u64 [%record], {{%name, %stream}};
  st.global.v4.u32 [%record+16], {{%gx, %gy, %gz, %shared}};
  st.global.v4.u32 [%record+32], {{%bx, %by, %bz, %n}};
  st.global.u64 [%record+48], %thread;
  @!%bad bra launched;
  call (%word, %bit), __cudaCDPErrorBit, ();
  red.global.or.b32 [%word], %bit;
launched:
  selp.b32 %n, 9, 0, %bad;
  st.param.b32 [error], %n;
  ret;
}}

.func (.param .b32 error) __cudaCDPLastError(.param .b32 clears) {{
  .reg .pred %p;
  .reg .b32 %bit, %kept, %old;
  .reg .b64 %word;
  call (%word, %bit), __cudaCDPErrorBit, ();
  ld.param.u32 %kept, [clears]; mul.lo.u32 %kept, %kept, %bit; not.b32 %kept, %kept;
  atom.global.and.b32 %old, [%word], %kept;
  and.b32 %old, %old, %bit; setp.ne.u32 %p, %old, 0; selp.b32 %old, 9, 0, %p;
  st.param.b32 [error], %old;
  ret;
}}

.func __cudaCDPEvent(.param .b32 waits, .param .b64 event, .param .b64 stream) {{
  .reg .pred %fits;
  .reg .b32 %kind;
  .reg .b64 %bytes, %record, %event, %stream, %thread;
  mov.u64 %bytes, 0;
  call (%record), __cudaCDPRecord, (%bytes);
  call (%thread), __cudaCDPThread, ();
  ld.param.u64 %event, [event]; ld.param.u64 %stream, [stream]; ld.param.u32 %kind, [waits]; add.u32 %kind, %kind, 3;
  setp.ne.u64 %fits, %record, 0;
  @%fits st.global.v2.u64 [%record], {{%event, %stream}};
  @%fits st.global.u32 [%record+44], %kind;
  @%fits st.global.u64 [%record+48], %thread;
  ret;
}}
)";

}  // namespace

std::string device_runtime_for(const std::string& ptx, const Gpu& gpu) {
  if (ptx.find("cudaGetParameterBuffer") == std::string::npos && ptx.find("__cudaCDP") == std::string::npos) return {};
  const Limits& most = gpu.limits;
  return fmt::format(kDeviceRuntime, fmt::arg("queue", kQueueSymbol),
                     fmt::arg("shared", properties_of(gpu).sharedMemPerBlockOptin), fmt::arg("grid_x", most.grid_x),
                     fmt::arg("grid_y", most.grid_y), fmt::arg("grid_z", most.grid_z),
                     fmt::arg("block_x", most.block_x), fmt::arg("block_y", most.block_y),
                     fmt::arg("block_z", most.block_z), fmt::arg("threads", most.threads_per_block));
}

}  // namespace halfwarp::cuda
