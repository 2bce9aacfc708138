#include "tests/support/shell.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "emulator/support/installation.hpp"

namespace halfwarp::testing {

Output run_shell(const std::string& script) {
  const Scratch scratch;
  const std::string built_in = std::filesystem::path(running_program()).parent_path().string();
  const ProcessResult result =
      run_process({"/bin/sh", "-c", R"(PATH="$1:$PATH" sh -c "$2" >"$3/out" 2>"$3/err"; echo $?)", "sh", built_in,
                   script, scratch.path("")},
                  scratch.path("status"), {.seconds = 120});
  if (!result.succeeded) throw InputError("this did not end: " + script);
  return {std::stoi(result.output), read_file(scratch.path("out")), read_file(scratch.path("err"))};
}

std::string built_program(const std::string& name) {
  static const Scratch folder;
  std::string path = folder.path(name);
  if (file_exists(path)) return path;
  const Output output = run_shell(fmt::format("halfwarp cc tests/cuda/programs/{}.cu -o {}", name, path));
  if (output.status != 0) throw InputError(output.err);
  return path;
}

}  // namespace halfwarp::testing
