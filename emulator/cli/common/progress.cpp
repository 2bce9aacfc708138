#include "emulator/cli/common/progress.hpp"

#include <fmt/core.h>

#include <utility>

#include "emulator/report/terminal.hpp"

namespace halfwarp::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

std::string state_of(const Progress& progress) {
  return fmt::format("{} of {} {} done{}", with_commas(progress.blocks_done), with_commas(progress.blocks),
                     progress.kernel != nullptr ? "blocks" : "runs",
                     progress.cycles == 0 ? "" : fmt::format(", {} cycles", with_commas(progress.cycles)));
}

void ProgressLine::update(const Progress& progress) {
  constexpr unsigned kBarWidth = 16;
  const Kernel* kernel = progress.kernel;
  if (kernel == nullptr && progress.blocks == 0) {
    erase();
    return;
  }
  if (is_interrupted()) {
    const std::string place = kernel != nullptr ? " in " + kernel->name : "";
    throw Interrupted(fmt::format("interrupted{}: {}", place, state_of(progress)));
  }
  if (!is_terminal_ || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + std::chrono::milliseconds(100);
  const double done = ratio(progress.blocks_done, progress.blocks);
  out_ << fmt::format("{}{}[{:<{}}] {}", kEraseLine, kernel != nullptr ? shorten(kernel->name, 14) + ' ' : "",
                      bar(done, kBarWidth), kBarWidth, state_of(progress))
       << std::flush;
  is_drawn_ = true;
}

void ProgressLine::erase() {
  if (std::exchange(is_drawn_, false)) out_ << kEraseLine << std::flush;
}

}  // namespace halfwarp::cli
