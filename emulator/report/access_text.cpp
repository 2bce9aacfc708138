#include "emulator/report/access_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/gpu/execute/launch.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

std::string title(const Gpu& gpu, const WarpAccess& access, const Terminal& terminal) {
  return terminal.paint(access_title(gpu, access), Colour::bold) + '\n';
}

std::vector<Table::Cell> pass_row(const Gpu& gpu, const Pass& pass, std::size_t number) {
  std::vector<Table::Cell> row = {fmt::format("pass {}", number)};
  std::vector<std::string> notes;
  if (pass.is_excess) notes.emplace_back(pass.served.empty() ? "extra pass of a 16-byte access" : "conflict");
  for (const LaneMask lanes : lanes_by_bank(gpu, pass)) {
    if (lanes == 0) {
      row.emplace_back(" .", Colour::dim);
    } else {
      row.emplace_back(count(lanes) == 1 ? std::to_string(lowest(lanes)) : "*",
                       pass.is_excess ? Colour::red : Colour::green);
    }
    if (count(lanes) > 1) notes.push_back("*" + format_ranges(lanes));
  }
  row.emplace_back(' ' + join(notes, " "));
  return row;
}

/// For each set of lanes that is served together, the passes that it takes: N for an N-way conflict.
std::vector<unsigned> ways_in(const std::vector<Pass>& plan) {
  std::vector<unsigned> ways;
  for (const Pass& pass : plan) {
    if (!pass.is_excess) ways.push_back(0);
    if (!pass.served.empty()) ++ways.back();
  }
  return ways;
}

std::string index_caption(const IndexedArray& array, const WarpAccess& access) {
  if (array.name.empty())
    return fmt::format("The {}-byte element of shared memory that each lane asks for", access.width);
  std::string declared = array.name;
  for (const unsigned length : array.shape) declared += fmt::format("[{}]", length);
  return fmt::format("The {}{}element of {} that each lane asks for",
                     access.width > array.element_bytes ? "first " : "",
                     array.shape.empty() ? fmt::format("{}-byte ", array.element_bytes) : "", declared);
}

std::string index_text(const Gpu& gpu, const WarpAccess& access, const IndexedArray& array, const Terminal& terminal) {
  constexpr unsigned kLanesInRow = 16;
  Table table("lr");
  for (unsigned first = 0; first < gpu.warp_size; first += kLanesInRow) {
    if ((access.lanes >> first & low_bits(kLanesInRow)) == 0) continue;
    const unsigned end = std::min(first + kLanesInRow, gpu.warp_size);
    const auto add_row = [&](const char* name, const auto& figure_of) {
      std::vector<Table::Cell> row = {name};
      for (unsigned lane = first; lane < end; ++lane)
        row.emplace_back((access.lanes & bit(lane)) != 0 ? std::to_string(figure_of(access.address[lane])) : "-");
      table.add(std::move(row));
    };
    std::vector<std::string> lanes = {"lane"};
    for (unsigned lane = first; lane < end; ++lane) lanes.push_back(std::to_string(lane));
    if (table.has_rows()) table.add({});
    table.add_heading(lanes);
    if (array.shape.size() == 2) {
      add_row("row", [&](std::uint32_t address) { return array.index_of(address) / array.shape[1]; });
      add_row("column", [&](std::uint32_t address) { return array.index_of(address) % array.shape[1]; });
    }
    add_row("index", [&](std::uint32_t address) { return array.index_of(address); });
  }
  return printable(index_caption(array, access)) + ":\n" + table.render(terminal, "  ", " ");
}

/// One character for each `cell` bytes of the aligned segment that holds the transaction.
std::string segment_picture(const WarpAccess& access, const Transaction& transaction, unsigned segment) {
  const unsigned cell = std::max(std::min(access.width, 4U), segment / 32);
  const std::uint64_t start = transaction.address % segment;
  std::string picture = std::string(start / cell, ' ') + std::string(std::max(1U, transaction.bytes / cell), '.');
  picture.resize(segment / cell, ' ');
  for (const unsigned lane : Members(transaction.lanes)) {
    for (unsigned byte = 0; byte < access.width; ++byte) picture[(access.address[lane] + byte) % segment / cell] = '#';
  }
  return '[' + picture + ']';
}

}  // namespace

std::string access_title(const Gpu& gpu, const WarpAccess& access) {
  return fmt::format("{}-byte {} {} by {} on {}", access.width, name_of(access.space),
                     access.is_store ? "store" : "load", plural(count(access.lanes), "lane"), gpu.name);
}

IndexedArray array_of(const WarpAccess& access, const Launch* launch) {
  const auto array_at = [&](unsigned lane) { return launch->shared_array_at(access.address[lane]); };
  const MemoryArray* array = launch != nullptr && access.lanes != 0 ? array_at(lowest(access.lanes)) : nullptr;
  for (const unsigned lane : Members(access.lanes)) {
    if (array == nullptr || array_at(lane) != array) return {.element_bytes = access.width};
  }
  if (array == nullptr) return {.element_bytes = access.width};
  if (!array->declared_shape.empty()) return {array->name, array->offset, array->declared_bytes, array->declared_shape};
  // PTX declares its arrays as bytes.
  const bool has_type = !launch->kernel->is_lowered() || size_of(array->element) > 1;
  return {array->name, array->offset, has_type ? size_of(array->element) : access.width};
}

std::string banks_verdict(const Gpu& gpu, PassCount count, const std::vector<Pass>& plan) {
  const std::vector<unsigned> ways = ways_in(plan);
  const unsigned most = ways.empty() ? 1 : std::ranges::max(ways);
  std::string verdict = "no bank conflict";
  if (most > 1) verdict = fmt::format("{}-way conflict{}", most, std::ranges::min(ways) == most ? "" : " at worst");
  if (count.excess() != 0) {
    verdict += fmt::format(", {} costs {}", most > 1 ? "which" : "but a 16-byte access",
                           plural(Cycle{count.excess()} * gpu.shared.pass_cycles, "more cycle"));
  }
  return fmt::format("{}, {} if ideal: {}", plural(count.passes, "pass"), count.ideal, verdict);
}

std::string coalesce_verdict(const WarpAccess& access, const std::vector<Transaction>& transactions) {
  const std::uint64_t moved = bytes_in(transactions);
  return fmt::format("{}: {} bytes moved for {} used ({})", plural(transactions.size(), "transaction"), moved,
                     bytes_used(access), percent(ratio(bytes_used(access), moved)));
}

std::vector<LaneMask> lanes_by_bank(const Gpu& gpu, const Pass& pass) {
  std::vector<LaneMask> lanes(gpu.shared.banks);
  for (const WordRequest& request : pass.served) lanes[request.bank] |= LaneMask{1} << request.lane;
  return lanes;
}

std::string banks_text(const Gpu& gpu, const WarpAccess& access, PassCount count, const std::vector<Pass>& plan,
                       const Terminal& terminal, const Launch* launch, std::size_t most_passes) {
  Table table('l' + std::string(gpu.shared.banks, 'r') + 'l');
  std::vector<std::string> titles = {"bank"};
  for (unsigned bank = 0; bank < gpu.shared.banks; ++bank) titles.push_back(fmt::format("{:2}", bank));
  table.add_heading(titles);
  for (std::size_t i = 0; i < std::min(plan.size(), most_passes); ++i) {
    if (i != 0 && plan[i].group != plan[i - 1].group && count.excess() != 0) table.add({});
    table.add(pass_row(gpu, plan[i], i + 1));
  }
  std::string text = title(gpu, access, terminal) + banks_verdict(gpu, count, plan) + '\n';
  if (plan.empty()) return text;
  return text + '\n' + index_text(gpu, access, array_of(access, launch), terminal) + '\n' +
         table.render(terminal, "  ", " ") + (plan.size() > most_passes ? "  ...\n" : "") +
         fmt::format("\nA cell is the lane that the bank serves, or * for several. Lanes go {} at a time.\n",
                     halfwarp::count(plan.front().group));
}

std::string coalesce_text(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions,
                          const Terminal& terminal) {
  const unsigned segment = gpu.memory.largest_transaction;
  Table table("rrl");
  table.add_heading({"address", "bytes", fmt::format("in its {}-byte segment", segment), "lanes"});
  for (const Transaction& transaction : transactions) {
    table.add({std::to_string(transaction.address), std::to_string(transaction.bytes),
               segment_picture(access, transaction, segment), format_ranges(transaction.lanes)});
  }
  std::string text = title(gpu, access, terminal) + coalesce_verdict(access, transactions) + '\n';
  return table.has_rows() ? text + '\n' + table.render(terminal) + "\n# is used, . is moved but not used.\n" : text;
}

}  // namespace halfwarp
