#include "emulator/toolchain/linking/host_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "emulator/toolchain/linking/device_symbols.hpp"

namespace halfwarp {
namespace {

/// The emulator itself has these functions, or words its own refusal of them.
bool is_runtimes_function(const DeviceSymbol& symbol) {
  constexpr std::string_view kStarts[] = {"_Zn", "_Zd", "_ZSt", "_ZNSt", "_ZNKSt", "__", "cuda"};
  const std::string& name = symbol.name;
  return symbol.kind == DeviceSymbol::Kind::function &&
         (name == "vprintf" || name == "malloc" || name == "free" ||
          std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); }));
}

/// Clang also declares constants that only the host uses, such as std::string::npos.
bool is_only_declared(const DeviceSymbol& symbol, std::string_view ptx) {
  return symbol.kind == DeviceSymbol::Kind::variable && ptx.find(symbol.name) == ptx.rfind(symbol.name);
}

}  // namespace

std::string host_marks_for(const DeviceImage& image, bool is_strict) {
  using enum DeviceSymbol::Linkage;
  std::string assembly;
  std::set<std::string> marks;  // a constructor has two symbols of one name
  bool exports = false;
  for (const DeviceSymbol& symbol : symbols_in(image.compiled.ptx)) {
    const bool is_variable = symbol.kind == DeviceSymbol::Kind::variable;
    if (symbol.linkage == local || (symbol.linkage == weak && is_variable)) continue;
    const std::string mark = "\"__device__ " + written_name(symbol.name) + '"';
    if (std::ranges::count(mark, '"') != 2 || !marks.insert(mark).second) continue;
    if (symbol.linkage == imported) {
      if (is_only_declared(symbol, image.compiled.ptx)) continue;
      // A function with a C name may be one that clang took the C library to have.
      const bool must_exist = is_strict && (is_variable || symbol.name.starts_with("_Z"));
      if (!is_runtimes_function(symbol)) assembly += fmt::format("{} {}\n", must_exist ? ".quad" : ".globl", mark);
      continue;
    }
    exports = true;
    const bool is_only_one = symbol.linkage == strong && image.is_relocatable();
    assembly += fmt::format("{0} {1}\n.hidden {1}\n{1}: .quad 0\n", is_only_one ? ".globl" : ".weak", mark);
    // Clang keeps the variable's stand-in on the host to its file, but another file's cudaMemcpyToSymbol may name it.
    if (is_only_one && is_variable && !symbol.name.starts_with("_ZT"))
      assembly += fmt::format(".globl {0}\n.hidden {0}\n", symbol.name);
  }
  if (assembly.empty()) return {};
  // Clang leaves out the device code of a file that has no kernel and no variable.
  return fmt::format("__asm__(R\"marks(.pushsection .data\n.balign 8\n{}.popsection)marks\");\n{}", assembly,
                     exports ? "__device__ char __halfwarp_anchor;\n" : "");
}

}  // namespace halfwarp
