// The kernels and variables that a program's files register before `main`, by the host addresses that
// stand for them. A file's PTX is linked with that of the files that it needs, and read, when it is first needed.
#pragma once

#include <memory>
#include <set>
#include <tuple>

#include "emulator/cuda/runtime/allocations.hpp"
#include "emulator/toolchain/linking/device_linker.hpp"

namespace halfwarp::cuda {

struct Module {
  DeviceImage image;
  std::vector<std::string> variable_symbols{};
  std::shared_ptr<Program> program{};
  bool is_final = false;                            // until then, `program` is only for its managed variables
  std::shared_ptr<const std::string> linked_ptx{};  // if `program` is that of several files
  LinkedCode::Renaming renaming{};

  std::string linked_name(const std::string& symbol) const;

  /// From the working folder.
  std::string source_path() const;
};

struct Function {
  Module* module = nullptr;
  std::string symbol;
  Kernel kernel{};      // fitted to the chip
  Kernel as_written{};  // for the checks
  cudaFuncCache cache_config = cudaFuncCachePreferNone;
  int carveout = cudaSharedmemCarveoutDefault;
  std::optional<std::uint64_t> most_dynamic_shared{};
  std::map<std::size_t, Buffer*> structures{};  // the copies of by-value parameters, by their places
  std::vector<Type> source_types{};
  std::uint64_t last_threads = 0;  // in a block; its warnings depend on nothing else
};

/// A variable's name in its own file. On the device it may have more, to set it apart from another file's.
std::string name_in_source(const std::string& name);

class Modules {
 public:
  Modules(Device& device, Allocations& allocations) : device_(device), allocations_(allocations) {}

  Module& add(DeviceImage image) { return modules_.emplace_back(Module{std::move(image)}); }
  void add_function(Module& module, const void* host, const std::string& symbol);
  void add_variable(Module& module, void* host, const std::string& symbol, std::uint64_t bytes);

  /// The host uses these as they are, so they need their values before it runs.
  void share_managed(Module& module, std::span<const char> managed);

  /// Every variable gets its first value again.
  void reset_variables();

  Function& function(const void* host);

  /// The kernel that device code from `source` launches. `near` is the module of the kernel that runs that code.
  Function& child(const std::string& symbol, const std::string& source, Module& near);

  /// `host` is the variable, or as older programs have it, its name.
  Buffer& variable(const void* host);

  std::size_t function_count() const { return functions_.size() + unregistered_.size(); }
  std::string compiler() const { return modules_.empty() ? "" : modules_.front().image.compiler; }

 private:
  struct Symbol {
    Module* module;
    std::string symbol;
    std::uint64_t bytes;
    Buffer* buffer = nullptr;
  };

  Function& lowered(Function& function);
  const Program& load(Module& module);
  void lower_together(const std::vector<Module*>& group, const std::string& source_path);
  void set_variables_apart(Program& program);
  static const Kernel* user_of(const Symbol& symbol);
  Symbol& symbol_at(const void* host);

  Device& device_;
  Allocations& allocations_;
  std::deque<Module> modules_;
  std::map<const void*, Function> functions_;
  std::map<std::tuple<const Module*, std::string, std::string>, Function*> children_;
  std::deque<Function> unregistered_;  // instantiations that only device code asks for
  std::map<std::uint64_t, Symbol> symbols_;
  std::set<std::string> variable_names_;
};

}  // namespace halfwarp::cuda
