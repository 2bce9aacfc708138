#include "emulator/toolchain/clang_driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "emulator/support/files.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/number.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/absent/absent_parts.hpp"
#include "emulator/toolchain/clang_versions.hpp"
#include "emulator/toolchain/compile_cache.hpp"
#include "emulator/toolchain/dialect/nested_launches.hpp"
#include "emulator/toolchain/nvcc/toolkit.hpp"
#include "emulator/toolchain/source_overlay.hpp"

namespace halfwarp::clang_driver {
namespace fs = std::filesystem;
namespace {

double allowed_seconds() {
  const char* chosen = std::getenv("HALFWARP_COMPILE_SECONDS");
  if (chosen == nullptr || *chosen == '\0') return ProcessLimits().seconds;
  const auto seconds = Number::parse(trim(chosen));
  if (seconds && seconds->real > 0) return seconds->real;
  throw HostError(fmt::format("HALFWARP_COMPILE_SECONDS must be a number above 0, not '{}'", chosen));
}

/// The files in a Makefile rule, as clang's -MD writes it.
Words prerequisites(const std::string& rule) {
  Words paths(1);
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const bool is_escape = i + 1 < rule.size() && ((rule[i] == '\\' && (rule[i + 1] == ' ' || rule[i + 1] == '#')) ||
                                                   (rule[i] == '$' && rule[i + 1] == '$'));
    if (is_escape) {
      paths.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || rule.compare(i, 2, "\\\n") == 0) {
      paths.emplace_back();
    } else {
      paths.back() += rule[i];
    }
  }
  std::erase(paths, "");
  return paths;
}

/// The first name or header of NVIDIA's that clang could not find.
std::optional<std::string> missing_part_of_cuda(const std::string& output) {
  for (const std::string& line : split(output, '\n')) {
    const Words quoted = split(line, '\'');
    if (quoted.size() < 3) continue;
    const std::string& name = quoted[1];
    const bool is_missing = quoted[0].ends_with("undeclared identifier ") ||
                            quoted[0].ends_with("unknown type name ") || quoted[2].starts_with(" file not found");
    for (const char* start : {"cuda", "cublas", "CUBLAS", "curand"}) {
      if (is_missing && name.starts_with(start)) return name;
    }
  }
  return std::nullopt;
}

/// Of a crash report, only the numbered steps that say what clang was working on, and the errors, help its user.
std::string without_stack_dump(const std::string& output) {
  const std::size_t start = std::min(output.find("PLEASE submit a bug report to "), output.find("Stack dump:\n0."));
  if (start == std::string::npos) return output;
  std::string kept = output.substr(0, start);
  for (const std::string& line : split(output.substr(start), '\n')) {
    const bool is_step = line.find(".\t") == 1 && !line.starts_with('0');  // step 0 is the command line
    if (is_step || line.find(": error: ") != std::string::npos) kept += line + '\n';
  }
  return kept;
}

[[noreturn]] void fail_compiling(const std::string& source, const ProcessResult& result) {
  using enum ProcessResult::Stop;
  constexpr std::size_t kShownOfFlood = 2000;
  const ProcessLimits limits;
  std::string cause = "clang could not compile it:";
  if (result.stop == time) {
    cause =
        fmt::format("clang was stopped after {} s, the limit; HALFWARP_COMPILE_SECONDS raises it", allowed_seconds());
  } else if (result.stop == output) {
    cause = fmt::format("clang was stopped for writing more than {} of messages or {} of code, the limits",
                        format_size(limits.output_bytes), format_size(limits.file_bytes));
  } else if (result.stop == signal) {
    cause = fmt::format("clang crashed, or needed more than its {} of memory", format_size(limits.memory_bytes));
  }
  InputError error({source}, cause);
  if (const auto absent = absent_name_in(result.output); absent && result.stop == none) {
    error.add_output(absent->complaint);
    error.add_note(absent->advice);
    throw InputError(error);
  }
  if (const std::string said = without_stack_dump(result.output); !said.empty())
    error.add_output(result.stop == none ? said : said.substr(0, kShownOfFlood));
  if (const auto name = missing_part_of_cuda(result.output))
    error.add_note(fmt::format("halfwarp's CUDA has no {}; docs/programs.md says what it has", *name));
  if (const auto advice = advice_on_standard_library(result.output)) error.add_note(*advice);
  throw InputError(error);
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::optional<std::string> find_clang(bool checks_version) {
  if (const char* chosen = std::getenv("HALFWARP_CLANG")) return find_program(chosen);
  for (const std::string& name : clang_names()) {
    auto path = find_program(name);
    if (path && (!checks_version || name != "clang" || !is_too_old(version_of(*path)))) return path;
  }
  return std::nullopt;
}

std::string require_clang(const std::string& source) {
  if (auto clang = find_clang()) return std::move(*clang);
  const auto old = std::getenv("HALFWARP_CLANG") == nullptr ? find_program("clang") : std::nullopt;
  throw HostError({source}, need_of_clang(old ? version_of(*old) : ""));
}

Words identity_of(const std::string& program) {
  std::error_code ignored;
  return {fs::canonical(program, ignored).string(),
          fmt::format("{}", fs::last_write_time(program, ignored).time_since_epoch().count())};
}

std::string version_of(const std::string& clang) {
  const CompileCache cache(identity_of(clang) + Words{"version"});
  if (const auto outputs = cache.find()) return outputs->front();
  const TemporaryFolder folder;
  const ProcessResult result = run_process({clang, "--version"}, folder.path("log"), {.seconds = allowed_seconds()});
  if (!result.succeeded) return {};
  std::string line = printable(trim(split(result.output, '\n').front()));
  cache.store({line});
  return line;
}

std::string as_argument(const std::string& path) {
  return path.empty() || path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

Words with_plain_paths(Words flags) {
  for (std::string& flag : flags) {
    if (flag.starts_with("-I")) flag = "-I" + as_argument(flag.substr(2));
  }
  return flags;
}

// The errors that are turned off are for what nvcc lets older programs do, as is leaving out a `return` that nothing
// uses. nvcc is silent about a loop that it cannot unroll.
Words cuda_dialect_flags() {
  return split(
             "-std=c++17 -Wno-register -Wno-c++11-narrowing -Wno-reserved-user-defined-literal "
             "-Wno-dynamic-exception-spec "
             "-fno-strict-return -Wno-pass-failed -Wno-pragma-once-outside-header -fgnu-keywords "
             "-Wno-unknown-warning-option "
             "-Wno-error=return-type -Wno-error=return-mismatch -Wno-error=address-of-temporary "
             "-Wno-error=increment-bool "
             "-Wno-vla-cxx-extension -Wno-implicit-const-int-float-conversion "
             "-D__CUDACC_EXTENDED_LAMBDA__ -D__CUDACC_RELAXED_CONSTEXPR__",
             ' ') +
         nvcc_macros();
}

// With no --cuda-path, an installed toolkit would change the output. libcu++ declares variadic functions.
Words cuda_flags() {
  return split(
             "-x cuda --cuda-path=/nonexistent -nocudainc -nocudalib --cuda-gpu-arch=sm_70 "
             "-Xclang -target-sdk-version=11.0 -Xclang -fcuda-allow-variadic-functions -include cuda_runtime.h",
             ' ') +
         cuda_dialect_flags() + Words{"-I", path_of(OwnFile::cuda_headers)};
}

Compilation::Compilation(std::string source, std::string_view preprocessed)
    : source_(std::move(source)), missing_spaces_(dialect::missing_spaces_in(preprocessed)) {}

ProcessResult Compilation::attempt(const Words& command) {
  ProcessResult result = run_process(command, path("log"), {.seconds = allowed_seconds() - seconds_spent_});
  seconds_spent_ += result.seconds;
  return result;
}

void Compilation::require_success(const ProcessResult& result) const {
  if (result.succeeded) return;
  // Clang's words prove nothing: a full disk may have lost them, and a source can make it say anything.
  constexpr std::uint64_t kUsualRoom = 16 << 20;
  const bool blames_disk = result.output.find("IO failure on output stream") != std::string::npos;
  folder_.require_room(blames_disk ? ProcessLimits().file_bytes : kUsualRoom);
  fail_compiling(source_, result);
}

std::string Compilation::run(const Words& command) {
  ProcessResult result = attempt(command);
  require_success(result);
  return std::move(result.output);
}

std::string Compilation::compile(const Words& command, const std::string& output) {
  // Clang passes the bare name on to itself, where nothing can stand before it.
  if (const std::string name = fs::path(source_).filename().string();
      name.starts_with('@') && file_exists(name.substr(1)))
    throw InputError({source_}, "clang would take this name to mean flags in " + name.substr(1) + "; rename it");
  const bool has_driver = command.at(1) != "-cc1";
  const Words files = (has_driver ? Words{"-MD", "-MF"} : Words{"-sys-header-deps", "-dependency-file"}) +
                      Words{path("deps"), "-MT", "output", "-o", output, as_argument(source_)};
  SourceOverlay overlay(folder_);
  overlay.add(source_);
  overlay.add_spaces(missing_spaces_);
  ProcessResult result = attempt(command + overlay.flags() + files);
  constexpr int kMostMends = 20;  // clang lists 19 errors at a time
  Words whole = command;
  for (int mends = 0; mends < kMostMends && !result.succeeded; ++mends) {
    const Words more = dialect::flags_for_device_runtime(whole, result.output);
    if (more.empty() && !overlay.add_refused_in(result.output)) break;
    whole = whole + more;
    result = attempt(whole + overlay.flags() + files);
  }
  require_success(result);
  return std::ranges::count(command, "-w") != 0 ? result.output : overlay.warnings() + result.output;
}

Words Compilation::inputs() const {
  Words paths = prerequisites(read_file(path("deps")));
  std::erase_if(paths, [&](const std::string& each) { return each.starts_with(path("")); });
  return paths;
}

}  // namespace halfwarp::clang_driver
