#include "emulator/host/clang.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>

#include "emulator/host/compile_cache.hpp"
#include "emulator/host/process.hpp"
#include "emulator/host/source_overlay.hpp"
#include "emulator/machine/installation.hpp"
#include "isa/base/files.hpp"
#include "isa/base/limits.hpp"
#include "isa/base/number.hpp"
#include "isa/base/plain_text.hpp"
#include "isa/base/text.hpp"

namespace halfwarp {
namespace fs = std::filesystem;
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The newest that the headers are known to work with.
std::optional<std::string> find_clang() {
  const char* chosen = std::getenv("HALFWARP_CLANG");
  const Words names = chosen != nullptr ? Words{chosen} : Words{"clang-19", "clang-18", "clang-17", "clang-16",
                                                                "clang-15", "clang-14", "clang"};
  for (const std::string& name : names) {
    if (auto path = find_program(name)) return path;
  }
  return std::nullopt;
}

/// Changes when the compiler does.
Words identity_of(const std::string& clang) {
  std::error_code ignored;
  return {fs::canonical(clang, ignored).string(),
          std::to_string(fs::last_write_time(clang, ignored).time_since_epoch().count())};
}

double allowed_seconds() {
  const char* chosen = std::getenv("HALFWARP_COMPILE_SECONDS");
  if (chosen == nullptr || *chosen == '\0') return ProcessLimits().seconds;
  const auto seconds = Number::parse(trim(chosen));
  if (seconds && seconds->real > 0) return seconds->real;
  throw InputError(fmt::format("HALFWARP_COMPILE_SECONDS must be a number above 0, not '{}'", chosen));
}

/// Clang would take a path such as `-x` for a flag, `@x` for a file of flags, and after an empty one, the next word.
std::string as_argument(const std::string& path) {
  return path.empty() || path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

Words with_plain_paths(Words flags) {
  for (std::string& flag : flags) {
    if (flag.starts_with("-I")) flag = "-I" + as_argument(flag.substr(2));
  }
  return flags;
}

struct Commands {
  Words to_ir;
  Words to_ptx;
};

/// Two steps, because only the IR between them has the parameters' names.
Commands commands_for(const std::string& clang, bool is_opencl, const Words& flags) {
  // With no --cuda-path, an installed toolkit would change the output. An endless loop must stay one.
  const Words common = split(
      "--cuda-path=/nonexistent -Xclang -target-feature -Xclang +ptx63 -fno-crash-diagnostics -fno-finite-loops -O2 -S",
      ' ');
  // With line tables, clang 14 to 19 crash on some OpenCL kernels; directives are enough.
  // Under C99's rule, an `inline` function that is not inlined would have no body.
  const Words language =
      split(is_opencl ? "-x cl -cl-std=CL1.2 -cl-no-stdinc -fgnu89-inline -target nvptx64-nvidia-nvcl -march=sm_70 "
                        "-gline-directives-only -include opencl.h"
                      : "-x cuda -std=c++17 --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_70 "
                        "-Xclang -target-sdk-version=11.0 -gline-tables-only -include cuda_runtime.h",
            ' ');
  Words to_ptx = Words{clang,
                       "-w",
                       "-x",
                       "ir",
                       "-march=sm_70",
                       "-Xclang",
                       "-disable-llvm-passes",
                       "-target",
                       is_opencl ? "nvptx64-nvidia-nvcl" : "nvptx64-nvidia-cuda"} +
                 common;
  if (!is_opencl) to_ptx.emplace_back("-ffp-contract=fast");
  for (const std::string& flag : flags) {
    if (flag.starts_with("-O")) to_ptx.push_back(flag);
  }
  return {Words{clang, "-emit-llvm", "-fno-discard-value-names", "-I", path_of(OwnFile::cuda_headers)} + common + language + flags,
          to_ptx};
}

/// The source's types for an OpenCL kernel, whose line has `!kernel_arg_base_type !8`, for `!8 = !{!"int", !"float*"}`.
Words opencl_types(const std::string& ir, const std::string& definition) {
  constexpr std::string_view kKey = "!kernel_arg_base_type ";
  const std::size_t key = definition.find(kKey);
  if (key == std::string::npos) return {};
  const std::size_t start = ir.find('\n' + split(definition.substr(key + kKey.size()), ' ').front() + " = ");
  if (start == std::string::npos) return {};
  const Words pieces = split(std::string_view(ir).substr(start, ir.find('\n', start + 1) - start), '"');
  Words types;
  for (std::size_t i = 1; i < pieces.size(); i += 2) types.push_back(split(pieces[i], ' ').front());
  return types;
}

/// One line for each function of `define void @symbol(float* %out, i32 %n)`: "symbol out:TYPE n:TYPE".
std::string parameter_table(const std::string& ir) {
  std::string table;
  for (const std::string& line : split(ir, '\n')) {
    const std::size_t at = line.find('@');
    const std::size_t open = line.find('(', at);
    if (!line.starts_with("define ") || open == std::string::npos) continue;
    table += line.substr(at + 1, open - at - 1);
    const Words types = opencl_types(ir, line);
    auto type = types.begin();
    std::size_t start = open + 1;
    for (std::size_t i = start, depth = 1; i < line.size() && depth != 0; ++i) {
      if (std::string_view("(<{[").find(line[i]) != std::string_view::npos) ++depth;
      if (std::string_view(")>}]").find(line[i]) != std::string_view::npos) --depth;
      if (i == start || (depth != 0 && (depth != 1 || line[i] != ','))) continue;
      const std::string parameter = line.substr(start, i - start);
      table += ' ' + split(parameter.substr(parameter.rfind('%') + 1), '.').front() + ':';
      if (type != types.end()) table += *type++;
      start = i + 1;
    }
    table += '\n';
  }
  return table;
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
  if (!result.output.empty())
    error.add_output(result.stop == none ? result.output : result.output.substr(0, kShownOfFlood));
  throw InputError(error);
}

CacheEntry run_clang(const Commands& commands, const std::string& source) {
  // Clang passes the bare name on to itself, where nothing can stand before it.
  if (const std::string name = fs::path(source).filename().string();
      name.starts_with('@') && file_exists(name.substr(1)))
    throw InputError({source}, "clang would take this name to mean flags in " + name.substr(1) + "; rename it");
  const TemporaryFolder folder;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(allowed_seconds());
  const auto run = [&](const Words& words) {
    const std::chrono::duration<double> left = deadline - std::chrono::steady_clock::now();
    return run_process(words, folder.path("log"), {.seconds = left.count()});
  };
  const Words files = {"-MD", "-MT", "ir", "-MF", folder.path("deps"), "-o", folder.path("ir"), as_argument(source)};
  SourceOverlay overlay(folder);
  overlay.add(source);
  ProcessResult front = run(commands.to_ir + overlay.flags() + files);
  while (!front.succeeded && overlay.add_refused_in(front.output))
    front = run(commands.to_ir + overlay.flags() + files);
  if (!front.succeeded) fail_compiling(source, front);
  const ProcessResult back = run(commands.to_ptx + Words{"-o", folder.path("ptx"), folder.path("ir")});
  if (!back.succeeded) fail_compiling(source, back);
  return {prerequisites(read_file(folder.path("deps"))),
          {read_file(folder.path("ptx")), front.output, parameter_table(read_file(folder.path("ir")))}};
}

std::string version_of(const std::string& clang) {
  const CompileCache cache(identity_of(clang) + Words{"--version"});
  if (const auto entry = cache.find(); entry && entry->outputs.size() == 1) return entry->outputs.front();
  const TemporaryFolder folder;
  const ProcessResult result = run_process({clang, "--version"}, folder.path("log"), {.seconds = allowed_seconds()});
  if (!result.succeeded) return {};
  std::string line = printable(trim(split(result.output, '\n').front()));
  cache.store({{}, {line}});
  return line;
}

}  // namespace

std::string compiler_version() {
  const auto clang = find_clang();
  return clang ? version_of(*clang) : "";
}

CompiledSource compile_source(const std::string& path, const std::vector<std::string>& flags,
                              const Location& asked_at) {
  const std::string text = read_at_most(path, input_limits::kSourceBytes, "a source file", asked_at);
  const auto clang = find_clang();
  if (!clang) {
    throw InputError({path},
                     "compiling this needs clang, version 14 or later: install it (apt-get install clang), or name it "
                     "in HALFWARP_CLANG");
  }
  const Commands commands = commands_for(*clang, extension_of(path) == ".cl", with_plain_paths(flags));

  std::error_code ignored;
  const Words identity = identity_of(*clang) + Words{fs::current_path(ignored).string(), path, text};
  const CompileCache cache(identity + commands.to_ir + commands.to_ptx);
  std::optional<CacheEntry> entry = cache.find();
  if (!entry || entry->outputs.size() != 3) {
    entry = run_clang(commands, path);
    cache.store(*entry);
    version_of(*clang);  // so that a later hit needs no process for that either
  }
  CompiledSource compiled = {entry->outputs[0], entry->outputs[1], {}};
  for (const std::string& line : split(entry->outputs[2], '\n')) {
    const Words words = split(line, ' ');
    for (std::size_t i = 1; i < words.size(); ++i) {
      const Words parts = split(words[i], ':');
      compiled.parameters[words.front()].push_back({parts.front(), parts.back()});
    }
  }
  return compiled;
}

}  // namespace halfwarp
