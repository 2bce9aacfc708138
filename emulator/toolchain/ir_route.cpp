#include "emulator/toolchain/ir_route.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "emulator/support/files.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/float_modes.hpp"
#include "emulator/toolchain/ir/ir_steps.hpp"
#include "emulator/toolchain/macro_use.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"
#include "isa/llvm/llvm.hpp"
#include "isa/ptx/architecture.hpp"

namespace halfwarp {
namespace {

using namespace clang_driver;

/// In the precompiled headers, __CUDA_ARCH__ stands for this macro, so that they serve every GPU.
constexpr const char* kLateArchitecture = "__HW_LATE_ARCH";

bool has_flag(const Words& flags, std::string_view flag) { return std::ranges::count(flags, flag) != 0; }

std::string own_header(bool is_opencl) { return is_opencl ? "opencl.h" : "cuda_runtime.h"; }

/// The verifier is off, as under a driver. It would refuse the marks that `move_arrays_to_registers` sets for a while.
Words target_command(bool is_opencl) {
  return Words{find_clang(/*checks_version=*/false).value_or("clang"), "-cc1", "-triple",
               is_opencl ? "nvptx64-nvidia-nvcl" : "nvptx64-nvidia-cuda"} +
         split("-target-cpu sm_70 -target-feature +ptx63 -O2 -disable-llvm-verifier", ' ');
}

/// What a driver would pass on for the flags in clang.cpp. The C and C++ libraries' headers are those for WASI.
Words source_command(bool is_opencl) {
  const Words common = split(
      "-fgnuc-version=4.2.1 -ferror-limit 19 -fno-finite-loops -relaxed-aliasing -fno-strict-float-cast-overflow "
      "-fno-jump-tables -debug-info-kind=line-tables-only -fdebug-compilation-dir=. -disable-llvm-passes",
      ' ');
  const Words language =
      is_opencl ? split("-x cl -cl-std=CL1.2 -fgnu89-inline -ffp-contract=on -isystem /usr/include", ' ')
                : split(
                      "-x cuda -fcuda-is-device -aux-triple wasm64-unknown-wasip1 -D__wasi__ -target-sdk-version=11.0 "
                      "-fcxx-exceptions -fexceptions -isystem /usr/include/cuda_wrappers "
                      "-isystem /usr/include/wasm32-wasip1/c++/v1 -isystem /usr/include/c++/v1 -isystem /usr/include "
                      "-isystem /usr/include/wasm32-wasip1",
                      ' ') +
                      cuda_dialect_flags();
  return target_command(is_opencl) + common + language + Words{"-I", path_of(OwnFile::cuda_headers)};
}

/// With no back end, the optimiser takes the target for a plain CPU. So it would copy the code after a branch into
/// both of its arms, which lanes then run apart, would make 32-bit counters 64 bits wide, and would turn some loops
/// into tables and some arithmetic into vectors.
Words optimiser_command(bool is_opencl) {
  Words command = target_command(is_opencl) + Words{"-w", "-x", "ir", "-emit-llvm"};
  for (const char* option : {"-opt-disable=jump-threading,vector-combine", "-indvars-widen-indvars=false",
                             "-disable-loop-idiom-all", "-enable-memcpyopt-without-libcalls"})
    command = command + Words{"-mllvm", option};
  return command;
}

/// Macros of the user's own are defined after the precompiled headers, which test only these.
bool may_change_headers(const std::string& flag) {
  if (flag.starts_with(architecture::kFlag) || flag.starts_with("-I") || flag == "-O2" || flag == kKeepVariablesFlag)
    return false;
  return !flag.starts_with("-D") || flag.starts_with("-D_") || flag.starts_with("-DNDEBUG");
}

/// The user's flags, after those that bring in the headers.
Words with_headers(bool is_opencl, Words flags, const std::string& precompiled) {
  if (precompiled.empty() || std::ranges::any_of(flags, may_change_headers))
    return Words{"-include", own_header(is_opencl)} + flags;
  std::string number = "700";
  for (const std::string& flag : flags) {
    if (flag.starts_with(architecture::kFlag)) number = flag.substr(architecture::kFlag.size());
  }
  std::erase_if(flags, [](const std::string& flag) { return flag.starts_with(architecture::kFlag); });
  return Words{"-include-pch", precompiled, "-fno-validate-pch", fmt::format("-D{}={}", kLateArchitecture, number)} +
         flags;
}

Words contraction_flags(bool is_opencl, const Words& flags) {
  if (is_opencl) return {};
  Words own = {has_flag(flags, float_modes::kNoFusing) ? "-ffp-contract=off" : "-ffp-contract=fast-honor-pragmas"};
  if (has_flag(flags, float_modes::kFlushing)) own.emplace_back("-fdenormal-fp-math-f32=preserve-sign");
  return own;
}

llvm::Options options_for(const Words& flags) {
  using enum llvm::Options::Division;
  const auto rough = has_flag(flags, float_modes::kFastFunctions) ? approximate : full_range;
  return {has_flag(flags, float_modes::kRoughDivision) ? rough : exact, has_flag(flags, float_modes::kRoughRoots)};
}

}  // namespace

std::vector<std::string> precompile_command(bool is_opencl, const std::string& output) {
  // Only a file that is included can be a system header, so the main file is another, which declares nothing.
  const std::string main_file = path_of(OwnFile::cuda_headers) + "/halfwarp/ordering.h";
  return source_command(is_opencl) + contraction_flags(is_opencl, {}) +
         Words{std::string(architecture::kFlag) + kLateArchitecture, "-include", own_header(is_opencl)} +
         Words{"-emit-pch", "-fno-pch-timestamp", "-w", "-o", output, main_file};
}

CachedOutputs run_ir_route(const std::string& path, const std::vector<std::string>& flags,
                           const std::string& precompiled) {
  read_at_most(path, input_limits::kSourceBytes, "a source file", {});  // to say that it is missing or too large
  const bool is_opencl = extension_of(path) == ".cl";
  IrCommands commands = {source_command(is_opencl) + contraction_flags(is_opencl, flags) +
                             with_headers(is_opencl, with_plain_paths(flags), precompiled) + Words{"-emit-llvm"},
                         optimiser_command(is_opencl)};
  std::ranges::copy_if(flags, std::back_inserter(commands.ir_to_ir),
                       [](const std::string& flag) { return flag.starts_with("-O"); });
  commands.keeps_variables = std::erase(commands.to_ir, kKeepVariablesFlag) != 0;
  if (commands.keeps_variables) commands.to_ir = commands.to_ir + Words{"-O2", "-debug-info-kind=standalone"};

  Compilation compilation(path);
  const OptimisedIr made = optimised_ir(compilation, commands);
  Words inputs = compilation.inputs();
  std::erase(inputs, precompiled);
  return {inputs, {with_native_casts(made.ir), made.warnings, made.with_variables}};
}

CompiledSource read_ir_route(const std::string& path, const std::vector<std::string>& flags,
                             const CachedOutputs& made) {
  CompiledSource compiled =
      llvm::translate(SourceFile::from_text(path + " (as IR)", made.outputs.at(0)), options_for(flags));
  compiled.diagnostics = made.outputs.at(1);
  compiled.variables = variables_in(made.outputs.at(2));
  compiled.inputs = made.inputs;
  std::ranges::remove_copy_if(made.inputs, std::back_inserter(compiled.own_inputs), is_library_header);
  return compiled;
}

}  // namespace halfwarp
