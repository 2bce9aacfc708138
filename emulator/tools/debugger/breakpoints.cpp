#include "emulator/tools/debugger/breakpoints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/report/terminal.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/variables/frame.hpp"
#include "emulator/tools/debugger/variables/source_expressions.hpp"
#include "emulator/tools/debugger/variables/source_names.hpp"

namespace halfwarp::debug {
namespace {

using Verdict = std::optional<std::string>;

/// The launched kernels' lines that have instructions, the running kernel's first.
std::vector<SourceLine> lines_with_code(const Replay& replay) {
  std::vector<SourceLine> lines;
  const auto add_lines_of = [&](const Kernel& kernel) {
    // A kernel ends in its own file, whatever it begins with.
    for (auto pc = static_cast<unsigned>(kernel.code.size()); pc-- > 0;) {
      if (kernel.lines[pc].file && (!kernel.source_variables || marks_line(kernel, pc)))
        lines.push_back(kernel.lines[pc]);
    }
  };
  add_lines_of(replay.kernel());
  for (const Launch& launch : replay.job().launches()) add_lines_of(*launch.kernel);
  return lines;
}

/// The compiler may work out an address before the barrier that its access must wait for. A stop there would show
/// memory as it is before the barrier.
bool is_ahead_of_barrier(const Kernel& kernel, unsigned pc) {
  bool has_passed_barrier = false;
  for (unsigned next = pc; next < kernel.code.size() && !kernel.code[next].has_target(); ++next) {
    const Instruction& instruction = kernel.code[next];
    if (kernel.lines[next] == kernel.lines[pc] && !instruction.is_arithmetic()) return has_passed_barrier;
    has_passed_barrier = has_passed_barrier || instruction.opcode == Opcode::bar;
  }
  return false;
}

SourceLine find_line(const Replay& replay, const std::string& file, std::uint64_t number) {
  const std::vector<SourceLine> lines = lines_with_code(replay);
  const auto in_file = std::ranges::find_if(lines, [&](const SourceLine& each) {
    return file.empty() || each.file->path == file || each.file->path.ends_with('/' + file);
  });
  if (in_file == lines.end()) throw InputError(fmt::format("no instruction comes from a file '{}'", file));
  const auto distance = [&](const SourceLine& each) {
    if (each.file->path != in_file->file->path) return UINT64_MAX;
    return each.line >= number ? 2 * (each.line - number) : 2 * (number - each.line) + 1;
  };
  const SourceLine nearest = *std::ranges::min_element(lines, {}, distance);
  if (nearest.line != number)
    throw InputError(fmt::format("line {} has no instruction; the nearest that has is {}", number, nearest.line));
  return nearest;
}

Breakpoint label_breakpoint(const Kernel& kernel, const std::string& name) {
  const Label* label = find_named(kernel.labels, name);
  if (label == nullptr) {
    std::vector<std::string> choices = names_of(kernel.labels);
    choices.insert(choices.begin(), {"conflict", "divergence"});
    throw InputError(fmt::format("'{}' is no line number or label{}", name, suggest(name, choices)));
  }
  const auto test = [&kernel, label](const Replay& replay, const Issue& issue) {
    return &replay.kernel() == &kernel && issue.pc == label->pc ? Verdict("label " + label->name) : std::nullopt;
  };
  return {"label " + name, test, kernel.lines.at(label->pc)};
}

}  // namespace

Breakpoint line_breakpoint(const Replay& replay, const std::string& where) {
  const std::size_t colon = where.rfind(':');
  const auto number = parse_size(colon == std::string::npos ? where : where.substr(colon + 1));
  if (!number) return label_breakpoint(replay.kernel(), where);
  const SourceLine line = find_line(replay, colon == std::string::npos ? "" : where.substr(0, colon),
                                    std::min<std::uint64_t>(*number, UINT32_MAX));
  const std::string name = fmt::format("line {}", line.line);
  const auto test = [line, name](const Replay& run, const Issue& issue) {
    const SourceLine& at = run.kernel().lines[issue.pc];
    const bool is_hit = issue.enters_line && at.line == line.line && at.file && at.file->path == line.file->path &&
                        (marks_line(run.kernel(), issue.pc) || !is_ahead_of_barrier(run.kernel(), issue.pc));
    return is_hit ? Verdict(name) : std::nullopt;
  };
  return {name, test, line};
}

Breakpoint only_if(const Replay& replay, Breakpoint breakpoint, const std::string& condition) {
  if (!replay.kernel().is_lowered()) throw InputError("a condition needs a CUDA or OpenCL kernel, which has variables");
  check_source_names(replay, condition);
  breakpoint.on += " if " + condition;
  breakpoint.test = [test = breakpoint.test, condition](const Replay& run, const Issue& issue) -> Verdict {
    const Verdict what = test(run, issue);
    if (!what) return std::nullopt;
    try {
      const LaneMask lanes = lanes_where(run, {issue.warp.block, issue.warp.warp}, condition) & issue.path;
      if (lanes == 0) return std::nullopt;
      return fmt::format("{}, with {} in {} {}", *what, condition, count(lanes) == 1 ? "lane" : "lanes",
                         format_ranges(lanes));
    } catch (const NotLive&) {
      return std::nullopt;
    } catch (const InputError& error) {
      return fmt::format("{}, where the condition has no value: {}", *what, error.cause());
    }
  };
  return breakpoint;
}

Breakpoint conflict_breakpoint(const Gpu& gpu) {
  return {"a bank conflict", [banks = BankModel(gpu)](const Replay&, const Issue& issue) -> Verdict {
            if (!issue.access || issue.access->space != Space::shared) return std::nullopt;
            const PassCount passes = banks.count_passes(*issue.access);
            if (passes.excess() == 0) return std::nullopt;
            return fmt::format("a bank conflict: {} where {} would do", plural(passes.passes, "pass"), passes.ideal);
          }};
}

Breakpoint divergence_breakpoint() {
  return {"a divergent branch", [](const Replay&, const Issue& issue) -> Verdict {
            if (issue.parted == 0) return std::nullopt;
            return fmt::format("a divergent branch, taken by {} of {}", count(issue.lanes),
                               plural(count(issue.lanes | issue.parted), "lane"));
          }};
}

Breakpoint write_breakpoint(const Replay& replay, const Place& place) {
  if (place.space == Space::local) throw InputError("watch takes an array in global or shared memory, not local");
  const auto test = [place, kernel = &replay.kernel()](const Replay& run, const Issue& issue) -> Verdict {
    if (!issue.access || !(issue.access->is_store || issue.access->is_atomic)) return std::nullopt;
    if (place.space == Space::shared && &run.kernel() != kernel) return std::nullopt;
    const LaneMask lanes = place.lanes_touching(*issue.access, place.first, place.count);
    if (lanes == 0) return std::nullopt;
    const std::uint32_t offset = issue.access->address[lowest(lanes)] - static_cast<std::uint32_t>(place.address_of(0));
    const std::uint64_t reached = offset / size_of(place.type);
    const std::uint64_t index = reached - place.first < place.count ? reached : place.first;
    const unsigned writers = count(place.lanes_touching(*issue.access, index));
    const std::uint64_t bits = place.read(place.data(run.kernel(), &run.block_of(issue.warp)), index);
    return fmt::format("lane {}{} wrote {}[{}], which is now {}", lowest(lanes),
                       writers > 1 ? " and " + plural(writers - 1, "other") : "", place.name, index,
                       format_value(bits, place.type));
  };
  const std::string elements = place.is_whole     ? ""
                               : place.count == 1 ? fmt::format("[{}]", place.first)
                                                  : fmt::format("[{}:{}]", place.first, place.first + place.count);
  return {"a write to " + place.name + elements, test};
}

}  // namespace halfwarp::debug
