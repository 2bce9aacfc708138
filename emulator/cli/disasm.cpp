#include "emulator/cli/commands.hpp"
#include "emulator/cli/common/common_flags.hpp"
#include "emulator/report/gpu_text.hpp"
#include "emulator/report/json.hpp"
#include "isa/printer.hpp"

namespace halfwarp::cli {
namespace {

int execute_disasm(const Arguments& arguments, Console& console) {
  const Request request = request_from(arguments);
  LoadedProgram loaded = load_program(request);
  for (const std::string& warning : loaded.warnings) console.warn(warning);
  if (const auto name = arguments.get("kernel"))
    loaded.program->kernels = {loaded.program->kernel(name->text, name->where)};
  if (loaded.program->kernels.size() == 1) loaded.program->kernel();  // with nothing to show, a refusal is an error
  for (const Kernel& kernel : loaded.program->kernels) {
    if (const auto& refusal = kernel.refusal) console.warn(refusal->what());
    compile_kernel(loaded, kernel, request);
  }
  warn_of_unused(request.constants, loaded.constants, console);
  const Annotator costs = [&](const Instruction& instruction) { return cost_text(loaded.gpu, instruction); };
  const std::string text =
      print_program(*loaded.program, arguments.has("gpu") || arguments.has("set") ? costs : Annotator());
  console.report([&](const Terminal&) { return std::string(text); },
                 [&] { return disassembly_json(*loaded.program, text, loaded.file); });
  return 0;
}

}  // namespace

Command disasm_command() {
  return {"disasm",
          "PROGRAM",
          1,
          1,
          "Print a program as it will run, beside its source lines",
          "halfwarp disasm programs/divergence.asm --gpu gt200",
          {{"gpu", "NAME|FILE", "add each instruction's unit, cycles on it and latency on this GPU"},
           kSetFlag,
           kDefineFlag,
           kLaunchFlag,
           kCaseFlag,
           kKernelFlag,
           kIncludeFlag,
           kOptimiseFlag,
           kMaxRegistersFlag,
           kNoPassesFlag},
          execute_disasm};
}

}  // namespace halfwarp::cli
