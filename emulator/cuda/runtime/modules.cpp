#include "emulator/cuda/runtime/modules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "emulator/compile/compile.hpp"
#include "emulator/cuda/runtime/nested/device_runtime.hpp"
#include "emulator/launch/loaded_program.hpp"
#include "isa/ptx/module_index.hpp"

namespace halfwarp::cuda {
namespace fs = std::filesystem;
namespace {

constexpr char kFileMark = '#';

/// Only a kernel's variables are lowered, and the host may use one that no kernel does. So each gets a kernel.
std::string user_name(const std::string& symbol) { return "__halfwarp_uses_" + symbol; }

std::string user_ptx(const std::string& symbol) {
  return fmt::format("\n.entry {}() {{ .reg .b64 %address; mov.u64 %address, {}; ret; }}", user_name(symbol), symbol);
}

const Kernel* kernel_called(const Program& program, const std::string& symbol) {
  const auto found = std::ranges::find(program.kernels, symbol, &Kernel::symbol);
  return found != program.kernels.end() ? &*found : nullptr;
}

/// Those of each kernel, so that they may repeat.
std::vector<const DeviceVariable*> variables_of(const Program* program) {
  std::vector<const DeviceVariable*> variables;
  if (program == nullptr) return variables;
  for (const Kernel& kernel : program->kernels) {
    for (const DeviceVariable& variable : kernel.variables) variables.push_back(&variable);
  }
  return variables;
}

}  // namespace

std::string Module::linked_name(const std::string& symbol) const {
  const auto renamed = renaming.find(symbol);
  return renamed != renaming.end() ? renamed->second : symbol;
}

std::string Module::source_path() const {
  std::error_code ignored;
  return fs::equivalent(image.folder, ".", ignored) ? image.source : (fs::path(image.folder) / image.source).string();
}

std::string name_in_source(const std::string& name) { return name.substr(0, name.find(kFileMark)); }

void Modules::add_function(Module& module, const void* host, const std::string& symbol) {
  functions_.try_emplace(host, Function{&module, symbol});
}

void Modules::add_variable(Module& module, void* host, const std::string& symbol, std::uint64_t bytes) {
  if (symbols_.try_emplace(address_of(host), Symbol{&module, symbol, bytes}).second)
    module.variable_symbols.push_back(symbol);
}

const Program& Modules::load(Module& module) {
  if (module.is_final) return *module.program;
  std::vector<Module*> waiting;
  std::vector<const DeviceImage*> images;
  std::size_t own = 0;
  for (Module& other : modules_) {
    if (other.is_final) continue;
    if (&other == &module) own = waiting.size();
    waiting.push_back(&other);
    images.push_back(&other.image);
  }
  std::vector<Module*> group;
  for (const std::size_t place : linked_with(images, own)) group.push_back(waiting[place]);
  if (group.size() > 1 || !module.program) lower_together(group, module.source_path());
  for (Module* member : group) member->is_final = true;
  return *module.program;
}

void Modules::lower_together(const std::vector<Module*>& group, const std::string& source_path) {
  std::vector<const DeviceImage*> images(group.size());
  std::ranges::transform(group, images.begin(), [](const Module* module) { return &module->image; });
  LinkedCode linked = link_device_code(images);
  std::set<std::string> used_by_host;
  std::map<std::string, Buffer*> placed;  // the variables that have their memory already, by symbol
  for (std::size_t file = 0; file < group.size(); ++file) {
    Module& module = *group[file];
    module.renaming = linked.renamings[file];
    for (const std::string& symbol : module.variable_symbols) used_by_host.insert(module.linked_name(symbol));
    for (const DeviceVariable* variable : variables_of(module.program.get()))
      placed[module.linked_name(variable->symbol)] = device_.variable(variable->name);
  }
  for (const std::string& symbol : used_by_host) linked.compiled.ptx += user_ptx(symbol);
  linked.compiled.ptx += device_runtime_for(linked.compiled.ptx, device_.gpu());
  const auto program = std::make_shared<Program>(lower(linked.compiled, source_path));
  set_variables_apart(*program);
  for (const DeviceVariable* variable : variables_of(program.get())) {
    if (Buffer* buffer = placed[variable->symbol]) device_.define_variable(variable->name, *buffer);
  }
  const auto ptx = group.size() > 1 ? std::make_shared<const std::string>(std::move(linked.compiled.ptx)) : nullptr;
  for (Module* module : group) std::tie(module->program, module->linked_ptx) = std::tie(program, ptx);
}

void Modules::set_variables_apart(Program& program) {
  std::set<std::string> own_names;
  const auto set_apart = [&](std::string& name) {
    if (variable_names_.contains(name)) name += kFileMark + std::to_string(variable_names_.size());
    if (!name.empty()) own_names.insert(name);
  };
  for (Kernel& kernel : program.kernels) {
    for (DeviceVariable& variable : kernel.variables) {
      set_apart(variable.name);
      for (DeviceVariable::Value& value : variable.initial) set_apart(value.plus_address_of);
    }
  }
  variable_names_.merge(own_names);
}

Function& Modules::function(const void* host) {
  const auto found = functions_.find(host);
  if (found == functions_.end()) throw CallError(cudaErrorInvalidResourceHandle, "the function is not a kernel");
  return lowered(found->second);
}

Function& Modules::child(const std::string& symbol, const std::string& source, Module& near) {
  Function*& known = children_[{&near, symbol, source}];
  if (known != nullptr) return lowered(*known);
  Module* owner = nullptr;
  const auto rank = [&](const Module& module) {
    return std::pair(fs::path(source).lexically_normal() == fs::path(module.image.source).lexically_normal(),
                     &module == &near);
  };
  for (Module& module : modules_) {
    const bool defines = module.image.compiled.ptx.find(".entry " + symbol + '(') != std::string::npos;
    if (defines && (owner == nullptr || rank(module) > rank(*owner))) owner = &module;
  }
  if (owner == nullptr)
    throw InputError(fmt::format("a kernel launches {}, which no file defines", ptx::plain_name(symbol)));
  for (auto& [host, function] : functions_) {
    if (function.module == owner && function.symbol == symbol) known = &function;
  }
  if (known == nullptr) known = &unregistered_.emplace_back(Function{owner, symbol});
  return lowered(*known);
}

Function& Modules::lowered(Function& function) {
  if (function.kernel.is_lowered()) return function;
  const Program& program = load(*function.module);
  const Kernel* kernel = kernel_called(program, function.module->linked_name(function.symbol));
  if (kernel == nullptr) {
    throw CallError(
        cudaErrorInvalidDeviceFunction,
        fmt::format("the device's code has no {}; does it depend on __CUDA_ARCH__?", ptx::plain_name(function.symbol)));
  }
  function.kernel = function.as_written = *kernel;
  if (!kernel->launch_bound && !kernel->register_limit)
    function.kernel.register_limit = function.module->image.register_limit();
  compile(function.as_written, device_.gpu(), false);
  compile(function.kernel, device_.gpu());
  return function;
}

/// Null if the compiler has left the variable out.
const Kernel* Modules::user_of(const Symbol& symbol) {
  const Kernel* user = kernel_called(*symbol.module->program, user_name(symbol.module->linked_name(symbol.symbol)));
  return user != nullptr && !user->variables.empty() ? user : nullptr;
}

Modules::Symbol& Modules::symbol_at(const void* host) {
  if (const auto found = symbols_.find(address_of(host)); found != symbols_.end()) return found->second;
  for (auto& [address, symbol] : symbols_) {
    const std::string name = ptx::plain_name(symbol.symbol);
    if (is_mapped(address_of(host), name.size() + 1) && name == static_cast<const char*>(host)) return symbol;
  }
  throw CallError(cudaErrorInvalidSymbol,
                  "this is not a __device__ or __constant__ variable; give the variable itself, with no &");
}

Buffer& Modules::variable(const void* host) {
  Symbol& symbol = symbol_at(host);
  if (symbol.buffer != nullptr) return *symbol.buffer;
  load(*symbol.module);
  const Kernel* user = user_of(symbol);
  symbol.buffer = user != nullptr
                      ? device_.memory().buffer_near(device_.link(*user).front())
                      : &device_.add_buffer(ptx::plain_name(symbol.symbol), Array(Type::u8, {symbol.bytes}));
  return *symbol.buffer;
}

void Modules::reset_variables() {
  for (auto& [address, symbol] : symbols_) {
    if (symbol.buffer != nullptr) std::ranges::fill(symbol.buffer->data.bytes(), std::byte{0});
  }
  std::set<const Buffer*> done;
  for (const Module& module : modules_) {
    for (const DeviceVariable* declared : variables_of(module.program.get())) {
      Buffer* buffer = device_.variable(declared->name);
      if (buffer == nullptr || !done.insert(buffer).second) continue;
      std::ranges::fill(buffer->data.bytes(), std::byte{0});
      device_.initialise(*declared);
    }
  }
}

void Modules::share_managed(Module& module, std::span<const char> managed) {
  std::vector<const Kernel*> users;
  for (auto& [address, symbol] : symbols_) {
    if (symbol.module != &module || address - address_of(managed.data()) >= managed.size()) continue;
    // The files that this one is linked with may not have registered yet.
    if (!module.program) lower_together({&module}, module.source_path());
    symbol.buffer = &allocations_.adopt(MemoryKind::managed, pointer_to(address), symbol.bytes);
    symbol.buffer->name = ptx::plain_name(symbol.symbol);
    if (const Kernel* user = user_of(symbol)) {
      device_.define_variable(user->variables.front().name, *symbol.buffer);
      users.push_back(user);
    }
  }
  for (const Kernel* user : users) {
    device_.link(*user);
    device_.initialise(user->variables.front());
  }
}

}  // namespace halfwarp::cuda
