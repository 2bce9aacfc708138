#include "emulator/cli/programs/whole_program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "emulator/cli/common/common_flags.hpp"
#include "emulator/cli/common/exec_flags.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/reserved_outputs.hpp"
#include "emulator/toolchain/process.hpp"
#include "emulator/toolchain/program_builder.hpp"

namespace halfwarp::cli {
namespace {

bool is_built_program(const std::string& path) {
  if (!file_exists(path)) read_file(path);  // to say that it is missing
  std::string start(4, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), 4);
  return !is_build_input(path) && start == "\177ELF";
}

bool mentions_main(const std::string& source) {
  for (std::size_t at = source.find("main"); at != std::string::npos; at = source.find("main", at + 1)) {
    const std::size_t next = source.find_first_not_of(" \t\r\n", at + 4);
    if (at != 0 && std::isspace(static_cast<unsigned char>(source[at - 1])) != 0 && next != std::string::npos &&
        source[next] == '(')
      return true;
  }
  return false;
}

/// Builds the sources in the folder, unless it is given a program that `cc` built.
AttachedProcess prepare(const Arguments& arguments, const Gpu& gpu, const TemporaryFolder& folder, Console& console) {
  const std::string& first = arguments.operands.front();
  if (is_built_program(first)) {
    require_not_output(first);
    if (arguments.operands.size() > 1)
      throw InputError({arguments.operands[1]}, "the program's own arguments come after --");
    for (const char* flag : {"define", "include"}) {
      if (arguments.has(flag)) throw InputError(arguments.require(flag).where, first + " is compiled already");
    }
    return {first, {first}, {}};
  }
  Build wanted = {arguments.operands, folder.path("program")};
  for (const std::string& input : wanted.inputs) {
    if (!is_build_input(input)) {
      throw InputError({input},
                       input == first
                           ? "exec takes .cu, .cpp and .c files with a main; a kernel alone goes to 'halfwarp run'"
                           : "this is not a source; the program's own arguments come after --");
    }
  }
  wanted.capabilities = {gpu.capability()};
  wanted.common_flags = compiler_flags_from(arguments);
  for (const InputValue& macro : arguments.all("define")) wanted.common_flags.push_back("-D" + macro.text);
  build(wanted, [&](const std::string& warning) { console.warn(warning); });
  return {wanted.output, {"./" + stem_of(first)}, {}};
}

bool is_whole_program(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  return is_build_input(path) ? mentions_main(read_at_most(path, input_limits::kSourceBytes, "a source file", {}))
                              : is_built_program(path);
}

}  // namespace

bool names_whole_program(const Arguments& arguments) {
  const std::string& first = arguments.operands.front();
  const bool has_launch = arguments.has("block") || arguments.has("local") || arguments.has("global") ||
                          arguments.has("launch") || file_exists(path_beside(first, stem_of(first) + ".yaml"));
  return !has_launch && std::ranges::any_of(arguments.operands, is_whole_program);
}

ProgramEnd run_whole_program(const Arguments& arguments, bool prints_to_errors, Console& console) {
  const Gpu gpu = ExecFlags(arguments).runtime_options().gpu;  // a wrong flag is an error before anything is built
  for (const std::string& word : arguments.passed_on) require_not_output(word);
  const TemporaryFolder folder;
  AttachedProcess program = prepare(arguments, gpu, folder, console);

  // The JSON comes through us, so that there is one document however the program ends.
  const std::string json = folder.path("report.json");
  Arguments handed = arguments;
  if (!arguments.has("gpu") && !is_built_program(arguments.operands.front()))
    handed.flags["gpu"] = {InputValue::of_scalar(kDefaultForPrograms, {})};
  handed.flags["json"] = {InputValue::of_scalar(json, {})};
  program.words.insert(program.words.end(), arguments.passed_on.begin(), arguments.passed_on.end());
  program.variables[kFlagsVariable] = as_variable(handed);
  program.prints_to_errors = prints_to_errors;
  const int ending = run_attached(program);
  if (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGINT && !file_exists(json)) throw Interrupted();
  const Uninterrupted reporting;

  return {WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending),
          file_exists(json) ? std::optional(read_file(json)) : std::nullopt,
          Error(Status::failed, {},
                WIFSIGNALED(ending)
                    ? fmt::format("there is no report: the program ended with '{}'", strsignal(WTERMSIG(ending)))
                    : "there is no report: the program ended with _exit, or never used halfwarp's runtime")};
}

}  // namespace halfwarp::cli
