#include "emulator/cuda/runtime/streams/launch_uses.hpp"

#include <algorithm>

namespace halfwarp::cuda {

void LaunchUses::on_issue(const IssueEvent& event) {
  const Instruction& instruction = kernel_->code[event.pc];
  has_fence_ = has_fence_ || (instruction.opcode == Opcode::fence && !instruction.flags.contains(Suffix::sync));
  if (event.access == nullptr || event.access->space != Space::global || instruction.opcode == Opcode::tex) return;
  const bool is_volatile = instruction.flags.contains(Suffix::is_volatile);
  ByteSet& set = is_volatile || instruction.is_atomic() ? (operands_.writes ? signalled_ : polled_)
                                                        : (operands_.writes ? written_ : read_);
  const auto note = [&](ByteRange bytes) {
    const Buffer* buffer = bytes.first < bytes.end ? memory_.buffer_near(bytes.first) : nullptr;
    // The heap's blocks pass from one launch to another through malloc and free, which order them.
    if (buffer == nullptr || buffer == memory_.heap) return;
    set.add(bytes);
    if (!allocations_.shares_any() || allocations_.kind_of(*buffer) == MemoryKind::device) return;
    shares_volatile_ = shares_volatile_ || is_volatile;
    ByteRange& range = shared_[{buffer->address, operands_.writes}];
    range = {std::min(range.first, bytes.first), std::max(range.end, bytes.end)};
  };
  ByteRange run;
  for (const unsigned lane : Members(event.access->lanes)) {
    const std::uint64_t address = operands_.address[lane];
    if (address < run.first || address > run.end) note(std::exchange(run, {address, address}));
    run.end = std::max(run.end, address + operands_.width);
  }
  note(run);
}

Footprint LaunchUses::footprint() const {
  return {read_.runs(), written_.runs(), polled_.runs(), signalled_.runs(), has_fence_};
}

}  // namespace halfwarp::cuda
