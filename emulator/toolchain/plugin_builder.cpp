#include "emulator/toolchain/plugin_builder.hpp"

#include <unwind.h>

#include <boost/algorithm/hex.hpp>

#include "emulator/support/digest.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/toolchain/cached_compile.hpp"

namespace halfwarp {
namespace {

/// The download has its own copy of GCC's unwinder, and a plug-in throws with the system's. A copy that has never run
/// aborts when it is asked to catch.
void warm_up_unwinder() {
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

}  // namespace

BuiltPlugin build_plugin(const std::string& source, const TemporaryFolder& folder) {
  using namespace clang_driver;
  const std::string headers = path_of(OwnFile::own_headers);
  const std::string header = path_of(OwnFile::library_headers) + "/halfwarp/plugin.hpp";
  if (!file_exists(header))
    throw HostError("a plug-in needs " + header + ", which comes with halfwarp's library; install that too");
  const std::string clang = require_clang(source);
  const Words command = {clang,
                         "-std=c++20",
                         "-O2",
                         "-fPIC",
                         "-fvisibility=hidden",
                         "-I" + headers,
                         "-I" + path_of(OwnFile::library_headers),
                         "-x",
                         "c++"};
  // The cache holds text.
  const CachedOutputs made = compile_cached(source, command, {}, [&](Compilation& compilation) {
    compilation.compile(command + Words{"-c"}, compilation.path("plugin.o"));
    compilation.run({clang, "--driver-mode=g++", "-shared", "-Wl,--no-undefined", compilation.path("plugin.o"), "-o",
                     compilation.path("plugin.so")});
    return Words{boost::algorithm::hex(read_file(compilation.path("plugin.so")))};
  });
  std::string own_text;
  for (const std::string& input : made.inputs) {
    if (!input.starts_with(headers + "/emulator/") && !input.starts_with(headers + "/isa/") && input != header)
      own_text += read_file(input);
  }
  BuiltPlugin built = {folder.path("plugin.so"), digest(own_text)};
  write_file(built.path, boost::algorithm::unhex(made.outputs.front()));
  warm_up_unwinder();
  return built;
}

}  // namespace halfwarp
