// The calls that clang's own code makes, to register a file's kernels and for <<<...>>>, and those about kernels.
#include <fmt/core.h>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/runtime/properties.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

struct FatBinary {
  int magic;
  int version;
  const char* image;
};

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t shared;
  void* stream;
  CallSite site{};
};

// A stack, since a launch's arguments may launch too. Never destroyed, since a global's destructor may launch.
std::vector<Configuration>& configurations() {
  thread_local auto& stack = *new std::vector<Configuration>;
  return stack;
}

// Of the <<<...>>> that is being launched. The stack would lead to its stub, which has the line of the kernel.
thread_local std::optional<CallSite> launch_site;

std::span<const char> managed_variables;

/// A program whose kernels cannot be registered cannot run.
void register_or_exit(const std::function<void(Modules&)>& work) {
  if (serve([&](Runtime& runtime) { work(runtime.modules()); }, Kind::work, "the program cannot start") != cudaSuccess)
    std::exit(exit_code(Status::invalid));
}

cudaFuncCache valid(cudaFuncCache config) {
  require_valid(static_cast<unsigned>(config) <= cudaFuncCachePreferEqual, "that is not a cache configuration");
  return config;
}

void require_bank_width(cudaSharedMemConfig config) {
  require_valid(static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte, "that is not a width of the banks");
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

Module* __cudaRegisterFatBinary(const FatBinary* binary) {
  Module* module = nullptr;
  register_or_exit([&](Modules& modules) { module = &modules.add(DeviceImage::unpack(binary->image)); });
  return module;
}

int __cudaRegisterFunction(Module* module, const void* host, const char* symbol, ...) {
  register_or_exit([&](Modules& modules) { modules.add_function(*module, host, symbol); });
  return 0;
}

void __cudaRegisterVar(Module* module, void* host, const char* symbol, const char* /*again*/, int is_extern,
                       size_t bytes, ...) {
  if (is_extern != 0) return;  // the file that defines it registers it too
  register_or_exit([&](Modules& modules) { modules.add_variable(*module, host, symbol, bytes); });
}

void __cudaRegisterTexture(Module* module, void* host, const char* symbol, ...) {
  register_or_exit([&](Modules& modules) { modules.add_variable(*module, host, symbol, sizeof(cudaTextureObject_t)); });
}

void __cudaRegisterFatBinaryEnd(Module* module) {
  register_or_exit([&](Modules& modules) { modules.share_managed(*module, managed_variables); });
}

/// The report still needs the module.
void __cudaUnregisterFatBinary(Module* /*module*/) {}

unsigned __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, void** stream) {
  // A kernel that is called through a plain pointer has none, and is refused for its empty grid.
  const Configuration last = configurations().empty() ? Configuration{0, 0, 0, nullptr} : configurations().back();
  if (!configurations().empty()) configurations().pop_back();
  launch_site = last.site;
  std::tie(*grid, *block, *shared, *stream) = std::tie(last.grid, last.block, last.shared, last.stream);
  return 0;
}
}
#pragma GCC visibility pop

void __halfwarpCompiledFor(int architecture) { compiled_capability() = static_cast<unsigned>(architecture) / 10; }

int __halfwarpStart(char* managed, char* managed_end) {
  managed_variables = {managed, managed_end};
  return serve([](Runtime& runtime) { runtime.streams().note_file(); });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, void* stream) {
  configurations().push_back({grid, block, shared, stream, CallSite::before(__builtin_return_address(0))});
  return 0;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                             cudaStream_t stream) {
  const std::optional<CallSite> site = std::exchange(launch_site, std::nullopt);
  return serve_launch(kernel, launch_shape(grid, block, shared, stream, site ? *site : CallSite::here()), arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return serve(
      [&](Runtime& runtime) { given(attributes) = attributes_of(runtime.gpu(), runtime.modules().function(kernel)); });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return serve([&](Runtime& runtime) {
    Function& function = runtime.modules().function(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared)
        throw CallError(cudaErrorInvalidValue, "a carveout is a percentage, or -1 for the default");
      function.carveout = value;
      return;
    }
    require_valid(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize, "there is no such attribute");
    const std::uint64_t most = properties_of(runtime.gpu()).sharedMemPerBlockOptin;
    if (value < 0 || function.kernel.shared_bytes + static_cast<std::uint64_t>(value) > most) {
      throw CallError(cudaErrorInvalidValue,
                      fmt::format("a block on {} has at most {} bytes of shared memory", runtime.gpu().name, most));
    }
    function.most_dynamic_shared = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  return serve([&](Runtime& runtime) { runtime.modules().function(kernel).cache_config = valid(config); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return serve([&](Runtime& runtime) { runtime.prefer(valid(config)); });
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) { return cudaDeviceSetCacheConfig(config); }

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return serve([&](Runtime& runtime) { given(config) = runtime.preference(); });
}

// Only Kepler could change the width of its banks; elsewhere these do nothing.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return serve([&](Runtime&) { require_bank_width(config); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return serve([&](Runtime&) { given(config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig config) {
  return serve([&](Runtime& runtime) {
    runtime.modules().function(kernel);
    require_bank_width(config);
  });
}
