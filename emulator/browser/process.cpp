// Takes the place of toolchain/process.cpp. The only program here is clang, which JavaScript runs while we wait. Its
// time limit is kept by the page, which can end the whole worker.
#include "emulator/toolchain/process.hpp"

#include "emulator/browser/host.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {

std::optional<std::string> find_program(const std::string& name) {
  return name == "clang" ? std::optional("/usr/bin/clang") : std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
ProcessResult run_process(std::vector<std::string> words, const std::string& log_path, const ProcessLimits& limits,
                          const ProcessSurroundings& /*surroundings*/) {
  using enum ProcessResult::Stop;
  const std::string joined = join(words, {&browser::kSeparator, 1});
  const int status = browser::host_run_clang(joined.data(), joined.size(), log_path.c_str());
  std::string log = read_file(log_path);
  const ProcessResult::Stop stop = log.size() > limits.output_bytes ? output : status < 0 ? signal : none;
  return {status == 0 && stop == none, std::move(log), stop, status};
}

}  // namespace halfwarp
