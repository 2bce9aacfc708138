#include "emulator/toolchain/clang.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "emulator/support/files.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/cached_compile.hpp"
#include "emulator/toolchain/clang_driver.hpp"
#include "emulator/toolchain/clang_versions.hpp"
#include "emulator/toolchain/float_modes.hpp"
#include "emulator/toolchain/ir/ir_declarations.hpp"
#include "emulator/toolchain/ir/ir_steps.hpp"
#include "emulator/toolchain/ir/unrolling.hpp"
#include "emulator/toolchain/ir/wide_copies.hpp"
#include "emulator/toolchain/macro_use.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"
#include "isa/ptx/source_variables.hpp"

namespace halfwarp {
namespace {

using namespace clang_driver;

struct Commands {
  IrCommands to_optimised;
  Words to_ptx;
};

/// Clang's flags for nvcc's float modes. It needs them both for the source and for the IR.
Words float_flags(const Words& flags) {
  using namespace float_modes;
  const auto has = [&](const char* mode) { return std::ranges::count(flags, mode) != 0; };
  // Only instructions that are marked `contract` are fused, so that a rewrite can keep some apart.
  Words own = {"-ffp-contract=off"};
  if (!has(kNoFusing)) own = own + Words{"-Xclang", "-ffp-contract=fast-honor-pragmas"};
  if (has(kFlushing)) own = own + Words{"-Xclang", "-fdenormal-fp-math-f32=preserve-sign"};
  if (has(kRoughDivision))
    own = own + Words{"-mllvm", has(kFastFunctions) ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1"};
  if (has(kRoughRoots)) own = own + Words{"-mllvm", "-nvptx-prec-sqrtf32=0"};
  return own;
}

/// Several steps, because the IR between them is rewritten, and only it has the parameters' names and the arrays'
/// shapes.
Commands commands_for(const std::string& clang, bool is_opencl, const Words& flags) {
  // An endless loop must stay one.
  const Words common = split(
      "--cuda-path=/nonexistent -Xclang -target-feature -Xclang +ptx63 -fno-crash-diagnostics -fno-finite-loops -O2 -S",
      ' ');
  // With line tables, clang 14 to 19 crash on some OpenCL kernels; directives are enough.
  // Under C99's rule, an `inline` function that is not inlined would have no body.
  const Words language =
      is_opencl ? split(
                      "-x cl -cl-std=CL1.2 -cl-no-stdinc -fgnu89-inline -target nvptx64-nvidia-nvcl -march=sm_70 "
                      "-gline-directives-only -include opencl.h",
                      ' ') +
                      Words{"-I", path_of(OwnFile::cuda_headers)}
                : cuda_flags() + Words{"--cuda-device-only", "-gline-tables-only"} + float_flags(flags);
  // nvcc keeps the order of accesses of different types, and clamps a float that does not fit its integer.
  const Words unoptimised =
      split("-fno-strict-aliasing -fno-strict-float-cast-overflow -Xclang -disable-llvm-passes", ' ');
  Words from_ir = Words{clang,
                        "-w",
                        "-x",
                        "ir",
                        "-march=sm_70",
                        "-target",
                        is_opencl ? "nvptx64-nvidia-nvcl" : "nvptx64-nvidia-cuda"} +
                  common;
  if (!is_opencl) from_ir = from_ir + float_flags(flags);
  for (const std::string& flag : flags) {
    if (flag.starts_with("-O")) from_ir.push_back(flag);
  }
  const Words named_ir = {"-emit-llvm", "-fno-discard-value-names"};
  Words to_ir = Words{clang} + named_ir + common + unoptimised + language + flags;
  const bool keeps_variables = std::erase(to_ir, kKeepVariablesFlag) != 0;
  // At -O0, clang would not mark where a scope ends.
  if (keeps_variables) to_ir = to_ir + Words{"-O2", "-Xclang", "-debug-info-kind=standalone"};
  // An instruction with no line must say so, or it would seem to have the line of the one before.
  return {{to_ir, from_ir + named_ir, keeps_variables},
          from_ir + Words{"-Xclang", "-disable-llvm-passes", "-mllvm", "-use-unknown-locations=Enable"}};
}

/// Returns the PTX, the warnings, the declarations and, if the variables are kept, the IR that describes them.
Words run_clang(const Commands& commands, Compilation& compilation) {
  const OptimisedIr made = optimised_ir(compilation, commands.to_optimised);
  const std::string ir = compilation.path("ir");
  const std::string optimised =
      with_shared_products_rounded(with_native_casts(with_wide_copies(with_rolled_loops_marked(made.ir))));
  write_file(ir, with_store_lines_kept(optimised));
  compilation.run(commands.to_ptx + Words{"-o", compilation.path("ptx"), ir});
  return {with_required_blocks(read_file(compilation.path("ptx")), optimised), made.warnings,
          declarations_in(optimised), made.with_variables};
}

}  // namespace

std::string compiler_version() {
  const auto clang = find_clang();
  return clang ? version_of(*clang) : "";
}

CompiledSource compile_source(const std::string& path, const std::vector<std::string>& flags,
                              const Location& asked_at) {
  read_at_most(path, input_limits::kSourceBytes, "a source file", asked_at);  // to say that it is missing or too large
  const std::string clang = require_clang(path);
  const Commands commands = commands_for(clang, extension_of(path) == ".cl", with_plain_paths(flags));

  // Another build of halfwarp may rewrite the IR in another way.
  const auto [inputs, outputs] =
      compile_cached(path, commands.to_optimised.to_ir, identity_of(running_program()) + commands.to_ptx,
                     [&](Compilation& compilation) { return run_clang(commands, compilation); });
  // This puts the version in the cache too. Only a clang that HALFWARP_CLANG names can be too old here.
  if (const std::string version = version_of(clang); is_too_old(version))
    throw HostError({path}, need_of_clang(version));
  CompiledSource compiled = {outputs.at(0), outputs.at(1), {}, inputs};
  read_declarations(outputs.at(2), compiled);
  compiled.variables = variables_in(outputs.at(3));
  std::ranges::remove_copy_if(inputs, std::back_inserter(compiled.own_inputs), is_library_header);
  return compiled;
}

const SourceCompiler kSystemClang = {compile_source, compiler_version, may_use_macro};

}  // namespace halfwarp
