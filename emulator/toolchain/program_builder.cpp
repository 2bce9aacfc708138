#include "emulator/toolchain/program_builder.hpp"

#include <algorithm>
#include <filesystem>

#include "emulator/support/installation.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/reserved_outputs.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/cached_compile.hpp"
#include "emulator/toolchain/clang_driver.hpp"
#include "emulator/toolchain/device_image.hpp"
#include "isa/ptx/architecture.hpp"

namespace halfwarp {
namespace fs = std::filesystem;
namespace {

using namespace clang_driver;
using Warn = std::function<void(const std::string&)>;

// What gcc lets older programs do, and clang refuses.
constexpr const char* kOlderCpp =
    "-x c++ -std=gnu++17 -Wno-register -Wno-c++11-narrowing -Wno-reserved-user-defined-literal "
    "-Wno-dynamic-exception-spec";
constexpr const char* kOlderC =
    "-x c -fcommon -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion "
    "-Wno-error=incompatible-function-pointer-types -Wno-error=return-type";

void pass_on(const std::string& diagnostics, const Warn& warn) {
  if (!diagnostics.empty()) warn("from clang:\n" + std::string(trim(diagnostics)));
}

/// Whether the user's own files choose their code by the number in __CUDA_ARCH__.
bool compares_architecture(const Words& inputs) {
  return std::ranges::any_of(inputs, [](const std::string& path) {
    if (path.starts_with("/usr/") || path.starts_with(path_of(OwnFile::cuda_headers))) return false;
    const std::string text = replace_all(read_file(path), " ", "");
    constexpr std::string_view kUses[] = {"__CUDA_ARCH__<", "__CUDA_ARCH__>", "__CUDA_ARCH__==", "__CUDA_ARCH__!="};
    return std::ranges::any_of(kUses, [&](std::string_view use) { return text.find(use) != std::string::npos; });
  });
}

/// nvcc would compile for each of several. Here it is the one that an H100 would choose.
std::string architecture_flag(const Build& wanted) {
  constexpr unsigned kH100 = 90;
  std::vector<unsigned> named = wanted.capabilities.empty() ? std::vector{kH100} : wanted.capabilities;
  std::ranges::sort(named);
  const auto later = std::ranges::upper_bound(named, kH100);
  return architecture::flag_for(later == named.begin() ? *later : *(later - 1));
}

DeviceImage device_image(const std::string& source, const Build& wanted, const Warn& warn) {
  const Words flags = wanted.common_flags + Words{architecture_flag(wanted)};
  // The host may read a constant that no kernel does.
  DeviceImage image = {source, fs::current_path().string(), flags, compiler_version(),
                       compile_source(source, flags + Words{"-fkeep-static-consts"})};
  if (wanted.register_limit != 0)
    image.flags.push_back(std::string(DeviceImage::kRegisterLimitFlag) + std::to_string(wanted.register_limit));
  pass_on(image.compiled.diagnostics, warn);
  if (compares_architecture(image.compiled.inputs)) image.flags.emplace_back(DeviceImage::kComparesArchitecture);
  if (wanted.capabilities.size() == 1) image.flags.emplace_back(DeviceImage::kNeedsArchitecture);
  return image;
}

/// Line tables and whole call stacks let a message name the line of a call. Older programs often
/// leave out a `return` that nothing uses, and read one type as another.
Words host_command(const std::string& clang, Language language, const Build& wanted) {
  const Words headers = {"-I", path_of(OwnFile::cuda_headers)};
  // The device's side has given the warnings of a CUDA file.
  const Words own = language == Language::cuda
                        ? cuda_flags() + Words{"--cuda-host-only", "-w", architecture_flag(wanted)}
                    : language == Language::cpp ? split(kOlderCpp, ' ') + headers
                                                : split(kOlderC, ' ') + headers;
  Words common = with_plain_paths(wanted.common_flags);
  if (language == Language::c) std::erase_if(common, [](const std::string& flag) { return flag.starts_with("-std="); });
  return Words{clang} +
         split(
             "-c -O2 -fPIC -gdwarf-4 -gline-tables-only -fno-optimize-sibling-calls -fno-strict-return "
             "-fno-strict-aliasing -fno-crash-diagnostics "
             // Like calls on two branches stay two, so that each keeps its line.
             "-mllvm -simplifycfg-hoist-common=false -mllvm -simplifycfg-sink-common=false "
             "-mllvm -enable-tail-merge=false",
             ' ') +
         own + common + wanted.host_flags;
}

/// Returns the object file's bytes.
std::string compile_object(const std::string& source, const Build& wanted, const Warn& warn) {
  const Language language = wanted.is_all_cuda ? Language::cuda : language_of(source);
  read_file(source);  // to say that it is missing
  const std::string clang = require_clang(source);
  const std::string image = language == Language::cuda ? device_image(source, wanted, warn).pack() : "";
  const Words command = host_command(clang, language, wanted);

  const auto compile = [&](Compilation& compilation) {
    Words whole = command;
    if (!image.empty()) {
      write_file(compilation.path("image"), image);
      whole = whole + Words{"-Xclang", "-fcuda-include-gpubinary", "-Xclang", compilation.path("image")};
    }
    const std::string warnings = compilation.compile(whole, compilation.path("object"));
    // The cache holds text, so the object goes in as the pieces between its zeros.
    return Words{warnings} + split(read_file(compilation.path("object")), '\0');
  };
  const Words outputs = compile_cached(source, command, {image}, compile).outputs;
  pass_on(outputs.front(), warn);
  return join({outputs.begin() + 1, outputs.end()}, std::string_view("\0", 1));
}

/// The linker writes in a temporary folder, so that one that is stopped leaves no half of a program.
void write_program(const std::string& linked, const std::string& output) {
  write_file(output, read_file(linked));
  std::error_code ignored;
  if (fs::is_regular_file(output, ignored)) fs::permissions(output, fs::status(linked, ignored).permissions(), ignored);
}

void link(const Build& wanted, const Warn& warn) {
  const std::string clang = require_clang(wanted.inputs.front());
  const fs::path runtime = path_of(OwnFile::cuda_runtime);
  if (!file_exists(runtime)) throw InputError("halfwarp's CUDA runtime is missing: " + runtime.string());
  const TemporaryFolder folder;
  const InputValue output = InputValue::of_scalar(wanted.output.empty() ? "a.out" : wanted.output, {});
  const ReservedOutputs reserved({output});
  Words command = {clang, "--driver-mode=g++", "-o", folder.path("linked")};
  for (const std::string& input : wanted.inputs) {
    require_not_output(input);
    const bool is_source = language_of(input) != Language::none;
    command.push_back(is_source ? folder.path(std::to_string(command.size()) + '-' + stem_of(input) + ".o")
                                : as_argument(input));
    if (is_source) write_file(command.back(), compile_object(input, wanted, warn));
  }
  command = command + wanted.link_flags +
            Words{runtime.string(), "-Xlinker", "-rpath", "-Xlinker", runtime.parent_path().string(), "-pthread"};
  if (std::ranges::count(wanted.link_flags, "-shared") == 0) command.emplace_back("-pie");
  const ProcessResult result = run_process(command, folder.path("log"));
  if (result.succeeded) {
    write_program(folder.path("linked"), output.text);
    return pass_on(result.output, warn);
  }
  InputError error("the program could not be linked:");
  error.add_output(result.output);
  if (result.output.find("reference to `main'") != std::string::npos)
    error.add_note("a file of kernels with no main goes to 'halfwarp run'");
  throw InputError(error);
}

}  // namespace

void build(const Build& wanted, const Warn& warn) {
  if (wanted.inputs.empty()) throw InputError("there is no file to compile");
  if (language_of(wanted.output) != Language::none)
    throw InputError({wanted.output}, "this is the name of a source, and the output would replace it");
  if (!wanted.ignored_flags.empty())
    warn("halfwarp compiles the kernels without " + join(wanted.ignored_flags) + ", so they can differ from nvcc's");
  if (wanted.goal == Build::Goal::program) return link(wanted, warn);

  Words sources = wanted.inputs;
  std::erase_if(sources, [](const std::string& input) { return language_of(input) == Language::none; });
  if (sources.empty()) throw InputError({wanted.inputs.front()}, "expected a .cu, .cpp or .c file");
  if (sources.size() > 1 && !wanted.output.empty())
    throw InputError("-o names one file, but there are several sources");
  const bool is_ptx = wanted.goal == Build::Goal::ptx;
  for (const std::string& source : sources) {
    const std::string output = wanted.output.empty() ? stem_of(source) + (is_ptx ? ".ptx" : ".o") : wanted.output;
    const ReservedOutputs reserved({InputValue::of_scalar(output, {})});
    write_file(output, is_ptx ? device_image(source, wanted, warn).compiled.ptx : compile_object(source, wanted, warn));
  }
}

}  // namespace halfwarp
