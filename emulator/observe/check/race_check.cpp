#include "emulator/observe/check/race_check.hpp"

#include <algorithm>
#include <cstring>

#include "emulator/observe/check/library_code.hpp"
#include "emulator/observe/check/signals.hpp"

namespace halfwarp {
namespace {

using TouchKind = Touch::Kind;
using enum AccessHistory::Age;

/// A register holds an element narrower than a word in its low bytes.
std::array<std::byte, kWidestAccess> stored_by(unsigned lane, const Instruction& store,
                                               const AccessOperands& operands) {
  std::array<std::byte, kWidestAccess> bytes{};
  const std::size_t size = size_of(store.type);
  for (std::size_t element = 0; element < store.access_width() / size; ++element)
    std::memcpy(&bytes.at(element * size), operands.stored.at(element) + lane * std::max<std::size_t>(size, 4), size);
  return bytes;
}

/// A flag is there to be read while it is written.
bool are_one_signal(const Touch& first, const Touch& second) {
  if (first.kind == second.kind) return false;
  if (first.kind == TouchKind::load && second.kind == TouchKind::atomic) return first.is_signal;
  if (second.kind == TouchKind::load && first.kind == TouchKind::atomic) return second.is_signal;
  return first.is_signal && second.is_signal;
}

/// Whether the atomic does right even if the thread's earlier read of the word is out of date.
bool corrects_a_stale_read(const Instruction& atomic, const Touch& now) {
  const auto mode = atomic.mode_as<Atomic>();
  return (mode == Atomic::cas && now.is_signal) || mode == Atomic::min || mode == Atomic::max;
}

}  // namespace

RaceCheck::RaceCheck(const CheckContext& context)
    : context_(context),
      reads_signal_(find_signal_readers(*context.launch.kernel)),
      has_signals_(std::ranges::count(reads_signal_, true) != 0),
      syncs_grid_(context.launch.syncs_grid()),
      log_(context) {}

/// The count of grid.sync() is no signal between blocks: what a block does before it is still in a race with others.
bool RaceCheck::uses_grid_counter() const {
  if (!syncs_grid_ || access_->space != Space::global) return false;
  const Buffer* buffer = context_.memory.buffer_near(context_.address_of(*access_, lowest(access_->lanes)));
  return buffer != nullptr && buffer->name.starts_with(kGridCounterName);
}

void RaceCheck::start_block() {
  order_.start_block(context_.warps());
  just_fenced_ = 0;
}

void RaceCheck::on_issue(const IssueEvent& event) {
  const Instruction& instruction = context_.instruction(event.pc);
  const unsigned warp = event.warp.warp;
  if (instruction.opcode == Opcode::fence && event.lanes != 0) just_fenced_ |= bit(warp);
  access_ = event.access;
  if (access_ != nullptr && (access_->space == Space::shared || access_->space == Space::global) &&
      !uses_grid_counter()) {
    const TouchKind kind = access_->is_atomic  ? TouchKind::atomic
                           : access_->is_store ? TouchKind::store
                                               : TouchKind::load;
    const bool sets_flag = kind == TouchKind::store && (access_->is_volatile || (just_fenced_ & bit(warp)) != 0);
    Touch now = {
        order_.time_of(warp), event.pc, static_cast<std::uint8_t>(warp), 0, kind, sets_flag || reads_signal_[event.pc]};
    for (const unsigned lane : Members(access_->lanes)) {
      now.lane = static_cast<std::uint8_t>(lane);
      check_lane(event, now);
    }
    just_fenced_ &= ~bit(warp);
    if (has_signals_ && (sets_flag || access_->is_atomic)) order_.send(warp, access_->space, instruction.is_swap());
    if (has_signals_ && kind == TouchKind::store && access_->space == Space::global &&
        is_library_code(*context_.launch.kernel, event.pc))
      order_.send(warp, Space::global, true);
    if (reads_signal_[event.pc]) order_.receive(warp, access_->space);
  }
  order_.on_issue(event, instruction);
}

void RaceCheck::check_lane(const IssueEvent& event, const Touch& now) {
  AccessHistory& history = access_->space == Space::shared ? shared_ : global_;
  const std::uint64_t address = context_.address_of(*access_, now.lane);
  std::array<std::byte, kWidestAccess> value{};
  if (now.kind == TouchKind::store) value = stored_by(now.lane, context_.instruction(event.pc), context_.operands);
  for (unsigned at = 0; at < access_->width;) {
    const Cell cell = history.cell_at(address + at, access_->width);
    switch (now.kind) {
      case TouchKind::load: load(now, cell); break;
      case TouchKind::store: store(now, cell, std::span(value).subspan(at, cell.bytes())); break;
      case TouchKind::atomic: change_atomically(now, cell); break;
    }
    at += cell.bytes();
  }
}

void RaceCheck::load(Touch now, Cell cell) {
  const Touch last_store = cell.witness(TouchKind::store, latest);
  now.has_present_value = last_store.has_present_value && apart(last_store, now) <= Apart::lanes;
  compare(TouchKind::store, now, cell);
  compare(TouchKind::atomic, now, cell);
  if (now.is_signal) forget_signals(cell);
  remember(now, cell);
}

void RaceCheck::store(Touch now, Cell cell, std::span<const std::byte> value) {
  const Touch last_store = cell.witness(TouchKind::store, latest);
  const bool is_same = last_store.has_present_value && std::ranges::equal(value, cell.stored());
  if (!is_same) cell.note_new_value();
  now.has_present_value = true;
  if (is_now_storing_too(last_store, now) && (!is_same || loses_an_update(now, cell))) {
    report(last_store, now, Apart::at_once);
  } else {
    compare(TouchKind::store, now, cell);
  }
  compare(TouchKind::load, now, cell);
  compare(TouchKind::atomic, now, cell);
  remember(now, cell);
  if (!is_same) cell.set_witness(TouchKind::store, older, {});
  std::ranges::copy(value, cell.stored().begin());
}

void RaceCheck::change_atomically(const Touch& now, Cell cell) {
  const Touch last_load = cell.witness(TouchKind::load, latest);
  if (order_.is_in_this_block(last_load.time) && last_load.warp == now.warp &&
      corrects_a_stale_read(context_.instruction(now.pc), now))
    log_.note_seed(last_load.pc);
  cell.note_new_value();
  compare(TouchKind::store, now, cell);
  compare(TouchKind::load, now, cell);
  if (now.is_signal) forget_signals(cell);
  remember(now, cell);
}

Apart RaceCheck::apart(const Touch& earlier, const Touch& now) const {
  if (earlier.time == 0) return Apart::ordered;
  const bool is_same_block = order_.is_in_this_block(earlier.time);
  if (!is_same_block && access_->space == Space::shared) return Apart::ordered;
  if (order_.precedes(earlier.warp, earlier.time, now.warp)) return Apart::ordered;
  if (!is_same_block) return Apart::blocks;
  return earlier.warp != now.warp ? Apart::warps : earlier.lane != now.lane ? Apart::lanes : Apart::ordered;
}

/// Whether the earlier access is by another lane of the present store, which writes the same bytes.
bool RaceCheck::is_now_storing_too(const Touch& earlier, const Touch& now) const {
  return apart(earlier, now) == Apart::lanes && (access_->lanes & bit(earlier.lane)) != 0 &&
         access_->address[earlier.lane] == access_->address[now.lane] &&
         (earlier.kind == TouchKind::load || earlier.lane < now.lane);
}

/// The lanes of `count++` all store the same value, but only because each has missed the others' stores.
bool RaceCheck::loses_an_update(const Touch& now, Cell cell) const {
  const auto is_own_read = [&](const Touch& read) { return !read.has_present_value && is_now_storing_too(read, now); };
  return is_own_read(cell.witness(TouchKind::load, latest)) || is_own_read(cell.witness(TouchKind::load, older));
}

void RaceCheck::compare(TouchKind with, const Touch& now, Cell cell) {
  // A word that holds both a flag and its value needs no fence, and a store past L1 looks like any other here.
  const auto polls_past_l1 = [&](const Touch& touch) {
    return touch.is_signal && context_.instruction(touch.pc).flags.contains(Suffix::past_l1);
  };
  for (const AccessHistory::Age age : {latest, older}) {
    const Touch earlier = cell.witness(with, age);
    const Apart distance = apart(earlier, now);
    if (distance == Apart::ordered || are_one_signal(earlier, now)) continue;
    if (!polls_past_l1(earlier) && !polls_past_l1(now)) report(earlier, now, distance);
  }
}

[[gnu::noinline]] void RaceCheck::report(const Touch& earlier, const Touch& now, Apart distance) {
  const auto sighting = [&](const Touch& touch) {
    return Sighting{touch.pc, order_.block_at(touch.time), touch.warp * context_.gpu.warp_size + touch.lane};
  };
  // A lane that reads what another has stored relies on lockstep, whatever the value.
  const bool is_same_value = earlier.has_present_value && now.has_present_value && distance != Apart::at_once &&
                             (distance != Apart::lanes || earlier.kind == now.kind);
  log_.add({sighting(earlier), sighting(now), distance, is_same_value, access_->space,
            context_.address_of(*access_, now.lane), access_->width});
}

void RaceCheck::remember(const Touch& now, Cell cell) const {
  const Touch last = cell.witness(now.kind, latest);
  const Apart distance = apart(last, now);
  if (distance >= apart(cell.witness(now.kind, older), now))
    cell.set_witness(now.kind, older, distance == Apart::ordered ? Touch{} : last);
  cell.set_witness(now.kind, latest, now);
}

/// Whoever reads a flag or a counter comes after all that have changed it so far, fenced or not.
void RaceCheck::forget_signals(Cell cell) {
  for (const AccessHistory::Age age : {latest, older}) {
    cell.set_witness(TouchKind::atomic, age, {});
    if (cell.witness(TouchKind::store, age).is_signal) cell.set_witness(TouchKind::store, age, {});
  }
}

}  // namespace halfwarp
