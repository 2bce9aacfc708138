#include "emulator/gpu/timing/dispatchers/by_columns.hpp"
#include "emulator/gpu/timing/dispatchers/in_order.hpp"
#include "emulator/gpu/timing/dispatchers/in_pairs.hpp"
#include "emulator/gpu/timing/dispatchers/in_ranges.hpp"

namespace halfwarp {

std::unique_ptr<BlockOrder> make_block_order(const std::string& name, Dim3 grid, unsigned sms) {
  if (name == "in_order") return std::make_unique<InOrder>(grid);
  if (name == "pairs") return std::make_unique<InPairs>(grid, sms);
  if (name == "ranges") return std::make_unique<InRanges>(grid, sms);
  if (name == "columns") return std::make_unique<ByColumns>(grid);
  throw InputError("unknown block dispatcher '" + name + "'");
}

}  // namespace halfwarp
