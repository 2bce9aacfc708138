#include "emulator/gpu/memory/partition/dram.hpp"

#include "emulator/gpu/memory/packet.hpp"

namespace halfwarp {
namespace {

Tick memory_clocks(const Gpu& gpu, unsigned clocks) { return ticks_in(clocks * gpu.shader_mhz / gpu.memory.mhz); }

}  // namespace

Dram::Dram(const Gpu& gpu, unsigned partition)
    : row_shift_(lowest(gpu.dram.row_bytes)),
      shortest_write_(gpu.dram.shortest_write),
      per_byte_(
          ticks_at(gpu.partition_bytes_per_cycle() * (gpu.dram.refresh_interval == 0 ? 1 - gpu.dram.refresh : 1))),
      row_cycle_(memory_clocks(gpu, gpu.dram.row_cycle)),
      row_interval_(memory_clocks(gpu, gpu.dram.row_interval)),
      turn_round_(memory_clocks(gpu, gpu.dram.turn_round)),
      refresh_interval_(memory_clocks(gpu, gpu.dram.refresh_interval)),
      refresh_time_(static_cast<Tick>(static_cast<double>(refresh_interval_) * gpu.dram.refresh)),
      next_refresh_(refresh_interval_ / gpu.memory.partitions * partition),
      banks_(gpu.dram.banks) {}

Dram::Transfer Dram::transfer(Tick now, std::uint64_t address, unsigned bytes, bool is_write, DramCounters& counters) {
  (is_write ? counters.bytes_written : counters.bytes_read) += bytes;
  if (refresh_interval_ != 0) refresh_until(now);
  const Tick turn = turn_round(now, is_write);
  const Tick duration = (is_write ? std::max(bytes, shortest_write_) : bytes) * per_byte_;
  Tick start = pins_.take(now, turn + duration) + turn;

  const auto index = static_cast<std::uint32_t>(address >> row_shift_);
  Bank& bank = banks_[scatter(index, static_cast<unsigned>(banks_.size()))];
  auto row = std::ranges::find(bank.rows, index, &OpenRow::index);
  if (row != bank.rows.begin() && (row == bank.rows.end() || row->last_start <= now)) {
    ++counters.rows_opened;
    std::shift_right(bank.rows.begin(), bank.rows.end(), 1);
    row = bank.rows.begin();
    *row = {index, std::max(bank.opening.take(now, row_cycle_), openings_.take(now, row_interval_))};
  }
  start = row->last_start = std::max(start, row->last_start);
  return {start, start + duration};
}

/// Books every refresh that falls due before the pins could start a transfer that comes at `now`.
void Dram::refresh_until(Tick now) {
  if (now >= next_refresh_ + refresh_interval_)  // those that found the pins idle have delayed nothing
    next_refresh_ += (now - next_refresh_) / refresh_interval_ * refresh_interval_;
  for (; next_refresh_ <= std::max(now, pins_.free_at()); next_refresh_ += refresh_interval_)
    pins_.take(next_refresh_, refresh_time_);
}

Tick Dram::turn_round(Tick now, bool is_write) {
  Tick& run_starts_at = run_starts_at_[is_write ? 1 : 0];
  if (is_write == is_writing_ || run_starts_at > now) return 0;
  is_writing_ = is_write;
  run_starts_at = std::max(now, pins_.free_at()) + turn_round_;
  return turn_round_;
}

Tick Dram::busy() const {
  Tick most = std::max(pins_.busy(), openings_.busy());
  for (const Bank& bank : banks_) most = std::max(most, bank.opening.busy());
  return most;
}

}  // namespace halfwarp
