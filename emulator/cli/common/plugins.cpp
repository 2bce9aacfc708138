#include "emulator/cli/common/plugins.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "emulator/gpu/timing/schedulers/registry.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/reserved_outputs.hpp"
#include "emulator/toolchain/plugin_builder.hpp"

namespace halfwarp::cli {
namespace {

std::string& crash_note() {
  static std::string note;
  return note;
}

void load_plugin(const std::string& source) {
  const TemporaryFolder folder;
  const BuiltPlugin built = build_plugin(source, folder);
  void* library = dlopen(built.path.c_str(), RTLD_NOW | RTLD_LOCAL);  // for as long as the process lasts
  if (library == nullptr) throw HostError(std::string("cannot load a plug-in: ") + dlerror());
  const auto add_to = reinterpret_cast<void (*)(std::vector<SchedulerEntry>&)>(dlsym(library, "halfwarp_plugin"));
  std::vector<SchedulerEntry> schedulers;
  if (add_to != nullptr) add_to(schedulers);
  if (schedulers.empty()) {
    throw InputError({source},
                     "this plug-in adds no scheduler: include <halfwarp/plugin.hpp>, and define "
                     "'void halfwarp_plugin(std::vector<halfwarp::SchedulerEntry>& schedulers)' outside any namespace");
  }
  for (SchedulerEntry& entry : schedulers) {
    entry.code_digest = built.digest;
    try {
      register_scheduler(std::move(entry));
    } catch (const InputError& error) {
      throw InputError({source}, error.cause());
    }
  }
}

}  // namespace

void load_plugins(const Arguments& arguments) {
  static std::vector<std::string> loaded;
  std::vector<InputValue> sources = arguments.all("plugin");
  if (const char* inherited = std::getenv(kPluginsVariable); inherited != nullptr && *inherited != '\0') {
    for (const std::string& path : split(inherited, ':'))
      sources.push_back(InputValue::of_scalar(path, {kPluginsVariable}));
  }
  for (const InputValue& source : sources) {
    const std::string extension = extension_of(source.text);
    if (extension != ".cpp" && extension != ".cc" && extension != ".cxx")
      throw InputError(source.where, "a plug-in is a C++ source, such as mine.cpp, which halfwarp compiles itself");
    SourceFile::read(source.text, source.where);  // to say if it cannot be read
    const std::string path = std::filesystem::canonical(source.text).string();
    if (path.find(':') != std::string::npos) throw InputError(source.where, "a plug-in's path cannot hold a colon");
    if (std::ranges::count(loaded, path) != 0) continue;
    load_plugin(source.text);
    loaded.push_back(path);
    crash_note() = "halfwarp crashed, most likely in the code of a plug-in: " + printable(join(loaded));
  }
  if (arguments.has("plugin")) setenv(kPluginsVariable, join(loaded, ":").c_str(), 1);
}

const std::string& plugin_crash_note() { return crash_note(); }

void tell_of_plugins_on_crash() {
  if (crash_note().empty()) return;
  struct sigaction action = {};
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  action.sa_handler = [](int signal) {
    for (const std::string_view part :
         {std::string_view("error: "), std::string_view(crash_note()), std::string_view("\n")})
      std::ignore = write(STDERR_FILENO, part.data(), part.size());
    raise(signal);
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace halfwarp::cli
