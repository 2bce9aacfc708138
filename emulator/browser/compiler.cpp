// Takes the place of toolchain/clang.cpp.
//
// A file in `compiled` is a list of fields. For a source with errors they are "failed", the file that is to blame, the
// cause and the rest of the message. Otherwise they are "compiled", the user's files that were read, the macros among
// the flags that library headers look at, and the outputs of run_ir_route.
#include "emulator/browser/compiler.hpp"

#include <algorithm>
#include <ostream>
#include <set>

#include "emulator/browser/host.hpp"
#include "emulator/browser/source_key.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "emulator/toolchain/ir_route.hpp"
#include "emulator/toolchain/macro_use.hpp"

namespace halfwarp {
namespace browser {
namespace {

using namespace clang_driver;

constexpr std::size_t kFieldsBeforeOutputs = 3;

std::string precompiled_header(bool is_opencl) { return own_path(is_opencl ? "opencl.pch" : "cuda.pch"); }

void write_fields(const std::string& name, const Words& fields) {
  write_file(own_path(name), join(fields, {&kSeparator, 1}));
}

/// A run has no library headers in which to look.
std::set<std::string>& macros_of_libraries() {
  static std::set<std::string> names;
  return names;
}

bool may_use_macro_here(const std::string& name, const std::string& source, const Words& own_inputs) {
  return macros_of_libraries().contains(name) || may_use_macro(name, source, own_inputs);
}

Words macros_used(const std::string& source, const Words& flags, const Words& inputs) {
  Words names;
  for (const std::string& flag : flags) {
    if (!flag.starts_with("-D")) continue;
    std::string name = flag.substr(2, flag.find_first_of("=(") - 2);
    if (may_use_macro(name, source, inputs)) names.push_back(std::move(name));
  }
  return names;
}

Words fields_of(const InputError& error) {
  const std::string message = error.what();
  const std::size_t end = message.find('\n');
  return {"failed", error.where().file, error.cause(), end == std::string::npos ? "" : message.substr(end + 1)};
}

CompiledSource source_from(const Words& fields, const std::string& source, const Words& flags) {
  if (fields.at(0) == "failed") {
    InputError error({fields.at(1)}, fields.at(2));
    if (!fields.at(3).empty()) error.add_output(fields.at(3));
    throw InputError(error);
  }
  for (std::string& name : split(fields.at(2), ' ')) macros_of_libraries().insert(std::move(name));
  return read_ir_route(source, flags,
                       {split(fields.at(1), '\n'), {fields.begin() + kFieldsBeforeOutputs, fields.end()}});
}

}  // namespace

int compile_for_run(const std::string& source, const Words& flags, std::ostream& out) {
  const SourceKey key(source, flags);
  const auto keep = [&](const std::string& name, const Words& fields) {
    write_fields("compiled/" + name, fields);
    out << name;
  };
  try {
    const auto [inputs, outputs] = run_ir_route(source, flags, precompiled_header(extension_of(source) == ".cl"));
    Words own_inputs = inputs;
    std::erase_if(own_inputs, is_library_header);
    keep(asks_for_architecture(inputs, flags) ? key.for_this_gpu : key.for_any_gpu,
         Words{"compiled", join(own_inputs, "\n"), join(macros_used(source, flags, inputs), " ")} + outputs);
    return key.covers(own_inputs) ? 0 : 1;
  } catch (const InputError& error) {
    keep(key.for_this_gpu, fields_of(error));
    return 1;
  }
}

void precompile_headers(bool is_opencl) {
  Compilation compilation("halfwarp's headers");
  compilation.run(precompile_command(is_opencl, compilation.path("made")));  // clang can write nowhere else
  write_file(precompiled_header(is_opencl), read_file(compilation.path("made")));
}

}  // namespace browser

CompiledSource compile_source(const std::string& path, const std::vector<std::string>& flags,
                              const Location& asked_at) {
  using namespace browser;
  read_at_most(path, input_limits::kSourceBytes, "a source file", asked_at);  // to say that it is missing or too large
  const SourceKey key(path, flags);
  for (const std::string& name : {key.for_any_gpu, key.for_this_gpu}) {
    if (const std::string file = own_path("compiled/" + name); file_exists(file))
      return source_from(split(read_file(file), kSeparator), path, flags);
  }
  write_fields("needed/" + key.for_this_gpu, Words{key.for_any_gpu, path} + flags);
  // A sweep goes on after this, and so asks for all its variants at once. Nobody sees the message.
  throw InputError({path}, "this has not been compiled yet");
}

std::string compiler_version() { return read_file(browser::own_path("compiler_version")); }

const SourceCompiler kSystemClang = {compile_source, compiler_version, browser::may_use_macro_here};

}  // namespace halfwarp
