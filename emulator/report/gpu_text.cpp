#include "emulator/report/gpu_text.hpp"

#include <fmt/core.h>

#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/timing/instruction_costs.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

std::string boxes(unsigned count) {
  constexpr unsigned kMostDrawn = 32;
  std::string text;
  for (unsigned i = 0; i < count && i < kMostDrawn; ++i) text += "■";
  return count > kMostDrawn ? text + "…" : text;
}

std::string bandwidth(const Gpu& gpu) { return fmt::format("{:.1f} GB/s", gpu.peak_bytes_per_second() / 1e9); }

Table hierarchy(const Gpu& gpu) {
  Table tree("l");
  const auto add = [&](std::string_view branch, const SmPart& part) {
    tree.add({fmt::format("{}{}", branch, plural(part.count, part.noun)),
              {part.is_drawn ? boxes(part.count) : "", Colour::cyan},
              part.note});
  };
  tree.add({"chip", "", fmt::format("{} MHz, warps of {}", gpu.shader_mhz, plural(gpu.warp_size, "lane"))});
  add("├─ ", {gpu.clusters, "TPC", ""});
  add("│  └─ ",
      {gpu.sms_per_cluster, "SM",
       fmt::format("each up to {}, {}", plural(gpu.sm.max_blocks, "block"), plural(gpu.sm.max_warps, "warp"))});
  const std::vector<SmPart> parts = sm_parts(gpu);
  for (const SmPart& part : parts) add(&part == &parts.back() ? "│     └─ " : "│     ├─ ", part);
  add("└─ ", {gpu.memory.partitions, "memory partition", memory_note(gpu)});
  return tree;
}

}  // namespace

unsigned shared_as_set(const Gpu& gpu) {
  return gpu.l1.split == CacheSplit::by_need ? gpu.shared.size : storage_split(gpu).shared;
}

std::vector<SmPart> sm_parts(const Gpu& gpu) {
  const SmConfig& sm = gpu.sm;
  std::vector<SmPart> parts = {{sm.schedulers, "scheduler",
                                fmt::format("{}, one issue in {}", sm.scheduler, plural(sm.issue_interval, "cycle"))}};
  for (const UnitKind& kind : gpu.units()) {
    if (kind.count != 0) {
      parts.push_back({kind.count, kind.noun, "a warp takes " + plural(gpu.hold_cycles(kind.unit, 1), "cycle")});
    } else if (kind.unit == Unit::dpu) {
      parts.push_back(
          {0, kind.noun, gpu.can_run(TimingClass::double_precision) ? "doubles run on other units" : "no doubles"});
    } else if (kind.unit != Unit::lsu) {
      parts.push_back({0, kind.noun, ""});
    }
  }
  parts.push_back({.count = sm.registers, .noun = "register", .note = "", .is_storage = true, .is_drawn = false});
  std::vector<std::string> caches;
  const unsigned least_l1 = gpu.l1.cache.size + gpu.shared.size - shared_as_set(gpu);
  if (const unsigned most_l1 = storage_split(gpu).l1; most_l1 != 0)
    caches.push_back((least_l1 != most_l1 ? format_size(least_l1) + " to " : "") + format_size(most_l1) + " L1");
  for (const auto& [name, bytes] :
       {std::pair{"texture", gpu.texture.cache.size}, {"constant", gpu.constant.cache_size}}) {
    if (bytes != 0) caches.push_back(fmt::format("{} {}", format_size(bytes), name));
  }
  if (!caches.empty()) parts.push_back({static_cast<unsigned>(caches.size()), "cache", join(caches), true});
  parts.push_back({gpu.shared.banks, "bank",
                   fmt::format("{} shared, {} at a time", format_size(shared_as_set(gpu)),
                               plural(std::min(gpu.shared.lanes_together, gpu.warp_size), "lane")),
                   true});
  return parts;
}

std::vector<GpuTotal> totals_of(const Gpu& gpu) {
  const auto all = [&](const char* name, unsigned each) {
    const unsigned total = gpu.sm_count() * each;
    return GpuTotal{name, static_cast<double>(total), std::to_string(total)};
  };
  return {all("SMs", 1),
          all("SPs", gpu.sm.sps),
          all("SFUs", gpu.sm.sfus),
          all("DPUs", gpu.sm.dpus),
          {"bandwidth", gpu.peak_bytes_per_second(), bandwidth(gpu)}};
}

std::string memory_note(const Gpu& gpu) {
  return fmt::format("{}, {} bits, {}", format_size(gpu.memory.size), gpu.memory.partitions * gpu.memory.partition_bits,
                     bandwidth(gpu)) +
         (gpu.l2.size != 0 ? ", " + format_size(gpu.l2.size) + " L2" : "");
}

std::string gpu_title(const Gpu& gpu) { return gpu.name + (gpu.description.empty() ? "" : ": " + gpu.description); }

std::string name_beside(const Gpu& gpu, const Gpu& other) {
  return gpu.name == other.name ? gpu.name + ", changed" : gpu.name;
}

std::string gpu_list_text(const std::vector<Gpu>& gpus, const Terminal& terminal) {
  Table table("lrrrrrl");
  std::vector<std::string> titles = {"preset"};
  for (const auto& total : totals_of(gpus.at(0))) titles.push_back(total.name);
  table.add_heading(titles);
  for (const Gpu& gpu : gpus) {
    std::vector<Table::Cell> row = {gpu.name};
    for (const auto& total : totals_of(gpu)) row.emplace_back(total.text);
    row.emplace_back(gpu.description);
    table.add(std::move(row));
  }
  return table.render(terminal, "");
}

std::string gpu_text(const Gpu& gpu, const Terminal& terminal) {
  const unsigned sms = gpu.sm_count();
  return fmt::format("{}\n\n{}\nIn all: {}, {}, {}, {}, {}.\nShared memory in each SM: {}, {} of {} bits.\n",
                     terminal.paint(gpu_title(gpu), Colour::bold), hierarchy(gpu).render(terminal),
                     plural(gpu.clusters, "TPC"), plural(sms, "SM"), plural(std::uint64_t{sms} * gpu.sm.sps, "SP"),
                     plural(std::uint64_t{sms} * gpu.sm.sfus, "SFU"), plural(std::uint64_t{sms} * gpu.sm.dpus, "DPU"),
                     plural(gpu.shared.banks, "bank"), plural(shared_as_set(gpu) / gpu.shared.bank_width, "word"),
                     8 * gpu.shared.bank_width);
}

std::string gpu_diff_text(const Gpu& first, const Gpu& second, const Terminal& terminal) {
  Table table("l");
  table.add_heading({"", name_beside(first, second), second.name});
  const auto add_if_different = [&](const std::string& name, const std::string& left, const std::string& right) {
    if (left != right) table.add({name, left, right});
  };
  const auto first_totals = totals_of(first);
  const auto second_totals = totals_of(second);
  for (std::size_t i = 0; i < first_totals.size(); ++i) {
    add_if_different(first_totals[i].name + " in all", first_totals[i].text, second_totals[i].text);
  }
  if (table.has_rows()) table.add({});
  for (const Setting& setting : settings_of(first, second))
    add_if_different(setting.name, setting.get(first), setting.get(second));
  return table.has_rows() ? table.render(terminal, "") : "They have the same settings.\n";
}

std::optional<Occupancy> with_reserved_bytes(const Gpu& gpu, BlockNeeds needs) {
  needs.shared_bytes += gpu.shared.reserved;
  if (round_up(needs.shared_bytes, gpu.shared.granule) > gpu.shared.size) return std::nullopt;
  return occupancy_of(gpu, needs);
}

bool is_limited_by(const Occupancy& occupancy, std::size_t resource) {
  return occupancy.resources.at(resource).blocks() == occupancy.blocks_per_sm;
}

std::vector<std::string> limiter_names(const Occupancy& occupancy) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kLimiterNames.size(); ++i) {
    if (is_limited_by(occupancy, i)) names.emplace_back(kLimiterNames.at(i));
  }
  return names;
}

std::string limiters_text(const Occupancy& occupancy) {
  const std::vector<std::string> names = limiter_names(occupancy);
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : &name == &names.back() ? " and " : ", ") + name;
  return text;
}

std::string occupancy_title(const Gpu& gpu, const Occupancy& occupancy) {
  const BlockNeeds& needs = occupancy.needs;
  return fmt::format("{} threads, {} each, {} of shared memory on {}", needs.size.as_size(),
                     plural(needs.registers_per_thread, "register"), format_size(needs.shared_bytes), gpu.name);
}

std::string occupancy_verdict(const Occupancy& occupancy) {
  return fmt::format("{} and {} an SM: {} occupancy, limited by {}", plural(occupancy.blocks_per_sm, "block"),
                     plural(occupancy.warps_per_sm(), "warp"), percent(occupancy.fraction()), limiters_text(occupancy));
}

std::vector<std::string> reserved_bytes_notes(const Gpu& gpu, const BlockNeeds& needs) {
  if (gpu.shared.reserved == 0 && !gpu.shared.holds_parameters) return {};
  const std::optional<Occupancy> launched = with_reserved_bytes(gpu, needs);
  return {fmt::format("A launch adds {} of reserved shared memory to each block{}.", format_size(gpu.shared.reserved),
                      gpu.shared.holds_parameters ? ", and the kernel's parameters too" : ""),
          fmt::format("With {} more, {}.", format_size(gpu.shared.reserved),
                      launched ? "that is " + occupancy_verdict(*launched) : "a block does not fit")};
}

std::string occupancy_text(const Gpu& gpu, const Occupancy& occupancy, const Terminal& terminal) {
  Table table("lrrrl");
  table.add_heading({"limit", "an SM has", "a block takes", "blocks"});
  for (std::size_t i = 0; i < kLimiterNames.size(); ++i) {
    const Occupancy::Resource& resource = occupancy.resources.at(i);
    table.add({kLimiterNames.at(i),
               with_commas(resource.capacity),
               with_commas(resource.per_block),
               resource.per_block == 0 ? "any" : with_commas(resource.blocks()),
               {is_limited_by(occupancy, i) ? "<- limit" : "", Colour::red}});
  }
  const std::vector<std::string> notes = reserved_bytes_notes(gpu, occupancy.needs);
  return fmt::format("{}\n{}\n\n{}{}", terminal.paint(occupancy_title(gpu, occupancy), Colour::bold),
                     occupancy_verdict(occupancy), table.render(terminal),
                     notes.empty() ? "" : '\n' + join(notes, "\n") + '\n');
}

std::string cost_text(const Gpu& gpu, const Instruction& instruction) {
  if (gpu.lack_for(instruction)) return "not on " + printable(gpu.name);
  const InstructionCost cost = cost_of(gpu, instruction);
  std::string text = fmt::format("{} {}", gpu.units().at(index_of(cost.unit)).name, cost.hold);
  if (cost.results.empty() && !cost.is_branch) return text;
  return text + fmt::format(", latency {}", cost.is_access && cost.may_leave_sm ? gpu.memory.latency : cost.latency);
}

}  // namespace halfwarp
