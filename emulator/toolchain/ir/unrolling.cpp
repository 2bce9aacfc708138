#include "emulator/toolchain/ir/unrolling.hpp"

#include <algorithm>
#include <map>

#include "emulator/support/files.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::clang_driver {
namespace {

// The longest that a loop may become, in LLVM's instructions. The first is close to what nvcc 13 does.
constexpr unsigned kUsualLength = 400;
constexpr unsigned kLengthForArrays = 5000;

Words flags_to_unroll(unsigned length) {
  return {"-mllvm", "-inline-threshold=100000",
          "-mllvm", "-unroll-max-count=1",
          "-mllvm", "-unroll-threshold=" + std::to_string(length)};
}

/// How many variables each function keeps in memory.
using LocalCounts = std::map<std::string, unsigned>;

LocalCounts count_locals(const std::string& ir) {
  LocalCounts counts;
  std::string function;
  for (const std::string& line : split(ir, '\n')) {
    if (line.starts_with("define ")) {
      const std::size_t name = line.find('@') + 1;
      counts[function = line.substr(name, line.find('(', name) - name)] = 0;
    } else if (line.starts_with("  %") && line.find(" = alloca ") != std::string::npos) {
      // No unrolling frees printf's arguments.
      if (line.find(" = alloca %printf_args") == std::string::npos) ++counts[function];
    }
  }
  return counts;
}

/// Functions with a count of 0 are left as they are, by marking them `optnone` for the while.
std::string unroll_further(Compilation& compilation, Words command, const std::string& ir_path,
                           const LocalCounts& wanted) {
  for (const auto& [function, count] : wanted) {
    if (count != 0) continue;
    for (const char* attribute : {":noinline", ":optnone"})
      command = command + Words{"-mllvm", "-force-attribute=" + function + attribute};
  }
  compilation.run(command + flags_to_unroll(kLengthForArrays) + Words{"-o", compilation.path("unrolled"), ir_path});
  Words lines = split(read_file(compilation.path("unrolled")), '\n');
  for (std::string& line : lines) {
    constexpr std::string_view kMark = " optnone";
    if (const std::size_t at = line.find(kMark); line.starts_with("attributes #") && at != std::string::npos)
      line.erase(at, kMark.size());
  }
  return join(lines, "\n");
}

}  // namespace

Words unrolling_flags() { return flags_to_unroll(kUsualLength); }

void move_arrays_to_registers(Compilation& compilation, const Words& optimise, const std::string& ir_path) {
  const auto has_any = [](const LocalCounts& counts) {
    return std::ranges::any_of(counts, [](const auto& entry) { return entry.second != 0; });
  };
  const LocalCounts before = count_locals(read_file(ir_path));
  if (!has_any(before)) return;
  const std::string unrolled = unroll_further(compilation, optimise, ir_path, before);
  LocalCounts helped = before;
  for (const auto& [function, count] : count_locals(unrolled)) {
    if (count >= helped[function]) helped[function] = 0;
  }
  if (has_any(helped))
    write_file(ir_path, helped == before ? unrolled : unroll_further(compilation, optimise, ir_path, helped));
}

std::string with_rolled_loops_marked(std::string ir) {
  constexpr std::string_view kOnce = R"(!{!"llvm.loop.unroll.count", i32 1})";
  for (std::size_t at = 0; (at = ir.find(kOnce, at)) != std::string::npos;)
    ir.replace(at, kOnce.size(), R"(!{!"llvm.loop.unroll.disable"})");
  return ir;
}

}  // namespace halfwarp::clang_driver
