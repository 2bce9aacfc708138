#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "emulator/cuda/runtime/report/program_report.hpp"
#include "emulator/report/check_text.hpp"
#include "emulator/report/estimates/estimate_text.hpp"
#include "emulator/report/run_text.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/system_paths.hpp"

namespace halfwarp {
namespace {

using namespace cuda;

std::string kernel_text(const Gpu& gpu, const KernelTotal& kernel, const Terminal& terminal) {
  const std::string sum = kernel.launches == 1 ? ""
                                               : fmt::format("; the sum of {} launches{}", with_commas(kernel.launches),
                                                             kernel.shapes_vary ? ", this the largest" : "");
  return launch_text(gpu, kernel.sum, terminal, sum);
}

/// A program's own timings are printed before the report, and carry no mark.
std::string timers_text(const ProgramResult& result, const Terminal& terminal) {
  const JobResult kernels = result.as_job();
  const Doubt doubt = doubt_of(kernels.estimate());
  if (!doubt.is_estimate) return "";
  const std::vector<std::string> lines = {
      fmt::format("The kernels' time is an estimate, probably {}.", doubt.range(kernels.seconds(), format_seconds)),
      "Any time that the program took from cudaEventElapsedTime rests on these estimates too."};
  std::string text;
  for (const std::string& line : lines) text += terminal.paint(line, Colour::yellow) + '\n';
  return text;
}

/// The table adds up what each piece of work takes alone, which need not be the program's time.
std::string overlap_text(const ProgramTimeline& timeline, const Doubt& doubt) {
  constexpr double kLeastOverlap = 0.005;
  constexpr double kLeastIdle = 0.3;
  if (timeline.seconds == 0) return "";
  const double overlap = timeline.overlapped_seconds / timeline.seconds;
  const double idle = 1 - timeline.busy_seconds / timeline.seconds;
  std::string text;
  if (overlap >= kLeastOverlap)
    text += fmt::format("\nWork overlaps for {} of the time. The table gives what each piece takes alone.",
                        doubt.mark(percent(overlap)));
  if (idle >= kLeastIdle)
    text += fmt::format("\nThe card is idle for {} of the time, while work is asked for and started.",
                        doubt.mark(percent(idle)));
  return text.empty() ? "" : text + '\n';
}

std::string libraries_text(const ProgramResult& result, const Terminal& terminal) {
  if (result.library_calls.empty()) return "";
  std::string text = "\n";
  for (const char* line : {"The host computed the libraries' results. Their times, marked ~, are roofline estimates.",
                           "Any time that the program took from cudaEventElapsedTime round such a call is one too."})
    text += terminal.paint(line, Colour::yellow) + '\n';
  return text;
}

std::string children_text(const ProgramResult& result) {
  if (result.children == 0) return "";
  const std::string count = fmt::format("\nKernels made {} of the launches.", with_commas(result.children));
  if (!result.is_timed) return count + '\n';
  return count +
         " Here a child begins only after its parent's grid has ended, with\n"
         "an H100's delays. A parent's own cycles leave out most of what its launches cost on a card.\n";
}

std::string library_defects_text(const CheckReport& checks) {
  const auto is_in_library = [](const Defect& defect) {
    return !defect.parties.empty() && is_system_header(defect.parties.front().where.file);
  };
  if (std::ranges::none_of(checks.defects, is_in_library)) return "";
  return "Some kernels of Thrust and CUB read unused padding, or pass flags between blocks, on purpose.\n"
         "What is found in them need not be your mistake.\n";
}

std::string summary_text(const ProgramResult& result, const Terminal& terminal) {
  constexpr std::size_t kNameWidth = 36;
  constexpr std::array<const char*, kRouteNames.size()> kTitles = {"copies to the device", "copies to the host",
                                                                   "device copies, memsets"};
  std::uint64_t launches = 0;
  for (const KernelTotal& kernel : result.kernels) launches += kernel.launches;
  const bool is_timed = result.kernels.empty() || result.kernels.front().sum.is_timed();
  double seconds = result.as_job().seconds();
  for (const CopyTotal& copies : result.copies) seconds += copies.seconds;
  for (const auto& [name, total] : result.library_calls) seconds += total.seconds;
  Doubt of_all = doubt_of(result.as_job().estimate());
  of_all.is_estimate = of_all.is_estimate || !result.library_calls.empty();
  const auto timed = [&](const std::string& figure) { return is_timed ? figure : "-"; };

  Table table("lr");
  table.add_heading({"work", "calls", "cycles", "time", "share", "passes", "bytes"});
  for (const auto& [sum, count, shapes_vary] : result.kernels) {
    const Doubt doubt = doubt_of(sum);
    table.add({shorten(sum.launch.kernel->name, kNameWidth), with_commas(count),
               timed(doubt.mark(with_commas(sum.counts.cycles))), timed(doubt.mark(format_seconds(sum.seconds))),
               timed(of_all.mark(percent(sum.seconds / seconds))),
               excess_cell(sum.totals.shared.total(&SharedCounters::passes),
                           sum.totals.shared.total(&SharedCounters::ideal_passes), doubt),
               excess_cell(sum.totals.global.total(&GlobalCounters::bytes_moved),
                           sum.totals.global.total(&GlobalCounters::bytes_used), doubt)});
  }
  for (const auto& [name, total] : result.library_calls) {
    table.add({name, with_commas(total.calls), "", total.seconds > 0 ? of_all.mark(format_seconds(total.seconds)) : "-",
               total.seconds > 0 ? of_all.mark(percent(total.seconds / seconds)) : "-"});
  }
  for (std::size_t i = 0; i < kTitles.size(); ++i) {
    const CopyTotal& copies = result.copies.at(i);
    if (copies.calls != 0)
      table.add({kTitles.at(i), with_commas(copies.calls), "", timed(format_seconds(copies.seconds)),
                 timed(of_all.mark(percent(copies.seconds / seconds)))});
  }
  const std::uint64_t begun = result.launches_begun;
  const std::string title = fmt::format(
      "halfwarp: {} launch{} on {}{}{}", with_commas(begun), begun == 1 ? "" : "es", result.gpu.name,
      begun > launches ? fmt::format(" ({} did not finish)", with_commas(begun - launches)) : "",
      is_timed && seconds > 0 ? ", " + of_all.mark(format_seconds(result.timeline.seconds)) + " of simulated time"
                              : "");
  std::string text = terminal.paint(title, Colour::bold) + '\n';
  if (table.has_rows()) text += '\n' + table.render(terminal);
  if (is_timed) text += overlap_text(result.timeline, of_all);
  if (launches == 0) return text;
  if (result.repeats != 0)
    text +=
        fmt::format("\n{} of the launches repeated an earlier one, and took its results.", with_commas(result.repeats));
  if (result.borrowed != 0)
    text += fmt::format("\n{} took the time of one that did the same work, or nearly, on other data.",
                        with_commas(result.borrowed));
  return text + '\n' +
         terminal.paint("passes: shared-memory passes over the ideal. bytes: global bytes moved over those used.",
                        Colour::dim) +
         '\n' + timers_text(result, terminal);
}

/// As a shell takes it.
std::string shell_word(const std::string& path) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("/._-").find(letter) != std::string_view::npos;
  };
  return std::ranges::all_of(path, is_plain) ? path : '\'' + replace_all(printable(path), "'", "'\\''") + '\'';
}

std::string captures_text(const Captures& captures) {
  if (captures.count == 0) return "";
  return fmt::format("\n{} written. Next, try: halfwarp {} {}\n", plural(captures.count, "launch file"),
                     std::isinf(captures.its_seconds) ? "debug" : "explain", shell_word(captures.longest));
}

/// Their messages came when they happened, and may have scrolled away.
std::string problems_text(const ProgramResult& result, const Terminal& terminal) {
  const auto line = [&](const Error& error, const std::string& more) {
    const std::string_view whole = error.what();
    return fmt::format("  {}{}\n", terminal.paint(whole.substr(0, whole.find('\n')), Colour::red), more);
  };
  std::string text;
  constexpr std::size_t kMostListed = 8;
  const std::span<const FailedCall> all = result.failed_calls;
  for (const FailedCall& failed : all.first(std::min(all.size(), kMostListed)))
    text += line(failed.error, failed.count == 1 ? "" : fmt::format(" ({} times)", with_commas(failed.count)));
  if (all.size() > kMostListed) text += fmt::format("  and {} more\n", all.size() - kMostListed);
  if (result.fault) text += line(*result.fault, "");
  return text.empty() ? "" : "\nwhat went wrong:\n" + text;
}

}  // namespace

std::string program_text(const ProgramResult& result, const Terminal& terminal) {
  std::string text = estimate_banner({result.as_job().estimate()}, terminal);
  for (const KernelTotal& kernel : result.kernels) text += kernel_text(result.gpu, kernel, terminal) + '\n';
  text += summary_text(result, terminal) + children_text(result) + libraries_text(result, terminal) +
          problems_text(result, terminal);
  if (result.checks) text += '\n' + defects_text(*result.checks, terminal) + library_defects_text(*result.checks);
  return text + captures_text(result.captures);
}

}  // namespace halfwarp
