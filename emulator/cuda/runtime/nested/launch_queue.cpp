#include "emulator/cuda/runtime/nested/launch_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "emulator/cuda/runtime/signature.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::cuda {

bool uses_queue(const Kernel& kernel) {
  return std::ranges::count(kernel.variables, kQueueSymbol, &DeviceVariable::symbol) != 0;
}

void LaunchQueue::attach(const Kernel& kernel, std::size_t launches) {
  constexpr std::uint64_t kBytesForEach = 1 << 10;
  constexpr std::uint64_t kLeastLaunches = 2048;
  constexpr std::uint64_t kMostLaunches = 1 << 18;
  const std::uint64_t room = std::clamp<std::uint64_t>(launches, kLeastLaunches, kMostLaunches) * kBytesForEach;
  const std::uint64_t bytes = sizeof(QueueHead) + room;
  if (buffer_ == nullptr || buffer_->data.bytes().size() != bytes) {
    Buffer* old = std::exchange(buffer_, &device_.add_buffer(std::string(kQueueName), Array(Type::u8, {bytes})));
    if (old != nullptr) device_.memory().release(*old);
  }
  const std::array<std::uint64_t, 2> used_and_room = {0, room};
  std::memcpy(buffer_->data.bytes().data(), used_and_room.data(), sizeof used_and_room);
  for (const DeviceVariable& variable : kernel.variables) {
    if (variable.symbol == kQueueSymbol) device_.define_variable(variable.name, *buffer_);
  }
}

std::vector<QueuedCall> LaunchQueue::take() {
  const std::span<std::byte> all = buffer_->data.bytes();
  const std::span<std::byte> records = all.subspan(sizeof(QueueHead));
  std::uint64_t used = 0;
  std::memcpy(&used, all.data(), sizeof used);
  if (used > records.size()) {
    throw InputError(
        fmt::format("its launches and their arguments take {}, and there is room for {}; cudaDeviceSetLimit with "
                    "cudaLimitDevRuntimePendingLaunchCount gives more",
                    format_size(used), format_size(records.size())));
  }
  std::vector<QueuedCall> calls;
  for (std::uint64_t at = 0; at + sizeof(QueueRecord) <= used;) {
    QueueRecord record{};
    std::memcpy(&record, &records[at], sizeof record);
    at += sizeof record;
    const std::uint64_t bytes = std::min(record.argument_bytes, used - at);
    if (record.kind != QueueRecord::unused)
      calls.push_back({record, std::string(reinterpret_cast<const char*>(records.data()) + at, bytes)});
    at += round_up(bytes, sizeof record);
  }
  // A launch can repeat an earlier one only if it finds the same bytes here.
  if (used != 0) std::ranges::fill(all.first(sizeof(QueueHead) + used), std::byte{0});
  return calls;
}

std::pair<std::string, std::string> LaunchQueue::kernel_of(const QueueRecord& record) const {
  const Buffer* name = device_.memory().buffer_holding(record.subject, 1);
  if (name == nullptr) throw InputError("it launches something that is not a kernel");
  const auto bytes = name->data.bytes().subspan(record.subject - name->address);
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  text = text.substr(0, text.find('\0'));
  const std::size_t space = text.find(' ');
  return {std::string(text.substr(0, space)), std::string(text.substr(space + 1))};
}

std::vector<void*> arguments_for(Function& function, QueuedCall& call) {
  std::vector<void*> places;
  std::uint64_t end = 0;
  for (std::size_t i = 0; i < function.kernel.parameters.size(); ++i) {
    const std::uint64_t bytes = argument_bytes(function, i);
    const Variable& parameter = function.kernel.parameters[i];
    end = round_up(end, parameter.struct_bytes != 0 ? parameter.struct_alignment : bytes) + bytes;
    if (end > call.arguments.size())
      throw InputError(fmt::format("its arguments for {} do not match that kernel's parameters", function.kernel.name));
    places.push_back(&call.arguments[end - bytes]);
  }
  return places;
}

}  // namespace halfwarp::cuda
