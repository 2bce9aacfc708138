#include "emulator/cuda/runtime/runtime.hpp"

#include <fmt/core.h>
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "emulator/cuda/runtime/launch_faults.hpp"
#include "emulator/cuda/runtime/signature.hpp"
#include "emulator/gpu/execute/memory_journal.hpp"
#include "emulator/gpu/machine/files/gpu_warnings.hpp"
#include "emulator/gpu/machine/settings.hpp"
#include "emulator/observe/check/checker.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::cuda {
namespace {

/// Linux counts a link to this folder for each thread, besides the usual two.
bool has_other_threads() {
#if __has_include(<sys/single_threaded.h>)
  if (__libc_single_threaded != 0) return false;
#endif
  std::error_code error;
  return std::filesystem::hard_link_count("/proc/self/task", error) > 3;
}

std::optional<std::string> warning_of_architecture(const DeviceImage& image, const Gpu& gpu) {
  const auto has = [&](std::string_view mark) { return std::ranges::count(image.flags, mark) != 0; };
  const bool compares = has(DeviceImage::kComparesArchitecture);
  constexpr unsigned kOldestForCuda12 = 50;  // no Makefile of today could name an older chip
  const bool would_be_refused = has(DeviceImage::kNeedsArchitecture) && gpu.capability() >= kOldestForCuda12;
  if (image.capability() <= gpu.capability() || (!compares && !would_be_refused)) return std::nullopt;
  return fmt::format("{} was compiled for sm_{}, and {}; for {}, build it with -arch=sm_{}", image.source,
                     image.capability(), compares ? "tests __CUDA_ARCH__" : "an older card would refuse it", gpu.name,
                     gpu.capability());
}

}  // namespace

Runtime::Runtime(RuntimeOptions options)
    : options_(std::move(options)),
      device_(options_.gpu),
      checker_(options_.checks ? std::make_unique<Checker>(device_.gpu(), device_.memory()) : nullptr) {
  device_.keep_l2_warm();
  for (const std::string& warning : warnings_about(gpu())) warn_once(warning);
}

Runtime::~Runtime() = default;

/// A buffer takes the name of the parameter that it is given for, so that a fault speaks of `out[64]`.
std::vector<std::uint64_t> Runtime::bind(Function& function, void* const* arguments) {
  const std::vector<Variable>& parameters = function.kernel.parameters;
  std::vector<std::uint64_t> bound(parameters.size());
  for (std::size_t i = parameters.size(); i-- > 0;) {
    const Variable& parameter = parameters[i];
    if (parameter.struct_bytes != 0) {
      Buffer*& copy = function.structures[i];
      if (copy == nullptr) copy = &device_.add_buffer(parameter.name, Array(Type::u8, {parameter.struct_bytes}));
      std::memcpy(copy->data.bytes().data(), arguments[i], parameter.struct_bytes);
      bound[i] = copy->address;
      continue;
    }
    std::memcpy(&bound[i], arguments[i], argument_bytes(function, i));
    Buffer* buffer = parameter.type == Type::b64 ? device_.memory().buffer_near(bound[i]) : nullptr;
    if (buffer != nullptr && buffer->address == bound[i] && allocations_.is_allocation(*buffer))
      buffer->name = parameter.name;
  }
  return bound;
}

/// A carveout comes before the kernel's cache configuration, and that before the device's.
L1Config Runtime::l1_for(const Function& function) const {
  constexpr unsigned kHalf = 50;
  L1Config l1 = gpu().l1;
  const cudaFuncCache config = function.cache_config != cudaFuncCachePreferNone ? function.cache_config : cache_config_;
  if (function.carveout >= 0 || config == cudaFuncCachePreferEqual) {
    l1.split = CacheSplit::carveout;
    l1.carveout = function.carveout >= 0 ? static_cast<unsigned>(function.carveout) : kHalf;
  } else if (config != cudaFuncCachePreferNone) {
    l1.split = config == cudaFuncCachePreferL1 ? CacheSplit::prefer_l1 : CacheSplit::prefer_shared;
  }
  return l1;
}

Gpu Runtime::gpu_for(const Function& function) const {
  Gpu own = gpu();
  own.l1 = l1_for(function);
  return own;
}

void Runtime::apply_limits(Function& function) {
  device_.set_heap_bytes(limit(cudaLimitMallocHeapSize));
  for (Kernel* kernel : {&function.kernel, &function.as_written})
    kernel->limit_stack(static_cast<unsigned>(limit(cudaLimitStackSize)), gpu().limits.local_bytes);
}

void Runtime::enqueue(cudaStream_t stream, cudaGraphNodeType type, const Task& task) {
  Stream& own = streams_.stream(stream);
  if (!stream_capture_.takes(own)) return streams_.put(own, [&] { task(*this); });
  streams_.put(own, [&] { rehearse(type, task); });
  stream_capture_.keep(own, {type, task});
}

void Runtime::rehearse(cudaGraphNodeType type, const Task& task) {
  if (type == cudaGraphNodeTypeMemcpy || type == cudaGraphNodeTypeMemset) copier_.rehearse([&] { task(*this); });
}

void Runtime::launch(const void* kernel, const LaunchShape& shape, void* const* arguments) {
  Stream& stream = streams_.stream(shape.stream);
  if (!stream_capture_.takes(stream)) return streams_.put(stream, [&] { run(kernel, shape, arguments); });
  try {
    stream_capture_.keep(stream, keep_launch(kernel, shape, arguments));
  } catch (const Error&) {
    stream_capture_.spoil(stream);
    throw;
  }
}

GraphNode Runtime::keep_launch(const void* kernel, const LaunchShape& shape, void* const* arguments) {
  Function& function = modules_.function(kernel);
  std::vector<std::string> values;
  if (!function.kernel.refusal) {
    prepare(function, shape, arguments);
    for (std::size_t i = 0; i < function.kernel.parameters.size(); ++i)
      values.emplace_back(static_cast<const char*>(arguments[i]), argument_bytes(function, i));
  }
  const auto as_dim3 = [](Dim3 size) { return dim3(size.x, size.y, size.z); };
  KeptLaunch kept({pointer_to(address_of(kernel)), as_dim3(shape.grid), as_dim3(shape.block),
                   static_cast<unsigned>(shape.dynamic_shared_bytes), nullptr, nullptr},
                  std::move(values));
  const Task task = [kernel, shape, kept](Runtime& runtime) mutable {
    runtime.run(kernel, shape, kept.parameters().kernelParams);
  };
  return {cudaGraphNodeTypeKernel, task, {}, kept};
}

Launch Runtime::prepare(Function& function, const LaunchShape& shape, void* const* arguments) {
  Launch launch = {&function.kernel, shape.grid, shape.block, bind(function, arguments),
                   static_cast<unsigned>(std::min<std::uint64_t>(shape.dynamic_shared_bytes, UINT32_MAX))};
  launch.start_seconds = streams_.time_after_work();
  launch.is_cooperative = shape.cooperative;
  apply_limits(function);
  const L1Config l1 = l1_for(function);
  device_.set_l1_split(l1.split);
  device_.set_l1_carveout(l1.carveout);
  require_launchable(device_, function, launch);
  return launch;
}

/// What CUDA 13 took beside an H100, for small kernels.
void Runtime::load_lazily(const Function& function) {
  constexpr double kFileSeconds = 210e-6;
  constexpr double kKernelSeconds = 10e-6;
  const auto [loaded, is_new_file] = loaded_.try_emplace(function.module);
  if (loaded->second.insert(&function).second) streams_.spend(kKernelSeconds + (is_new_file ? kFileSeconds : 0));
}

bool Runtime::refuses(const Kernel& kernel) {
  if (kernel.refusal) fail(cudaErrorNoKernelImageForDevice, std::make_shared<const Error>(*kernel.refusal));
  return static_cast<bool>(kernel.refusal);
}

void Runtime::run(const void* kernel, const LaunchShape& shape, void* const* arguments) {
  Function* found = nullptr;
  try {
    found = &modules_.function(kernel);
  } catch (const CallError&) {
    throw;
  } catch (const Error& error) {
    // The program is not to blame, so it must not seem to have run well.
    return fail(cudaErrorInvalidPtx, std::make_shared<const Error>(error));
  }
  Function& function = *found;
  if (refuses(function.kernel)) return;
  streams_.host_functions().finish_before_work();
  if (options_.loads_lazily) load_lazily(function);
  run_grid(function, shape, arguments);
  children_.run_all_of(function, shape);
  if (Stream& stream = streams_.current(); options_.launches_block && !stream.is_in_graph)
    streams_.wait_for(stream.last);
}

void Runtime::run_grid(Function& function, const LaunchShape& shape, void* const* arguments) {
  if (!children_.prepare_for(function.kernel)) return;
  const Launch launch = prepare(function, shape, arguments);
  if (std::exchange(function.last_threads, launch.block.volume()) != launch.block.volume()) {
    for (const std::string& warning : launch_warnings(gpu(), launch)) warn_once(warning);
    if (const auto warning = warning_of_architecture(function.module->image, gpu())) warn_once(*warning);
  }

  options_.run.host_has_threads = allocations_.shares_any() && has_other_threads();
  const std::uint64_t index = launches_++;
  const std::optional<std::string> file = try_capture({index, shape.site, *function.module, launch});
  log_.set_parent(shape.parent ? std::optional(shape.parent->index) : std::nullopt);
  double seconds = HUGE_VAL;
  try {
    LaunchUses uses(device_.memory(), allocations_);
    const std::exception_ptr fault = checker_ ? check(function, launch, uses) : nullptr;
    const LaunchResult result = log_.run(index, launch, options_.run, modules_.function_count());
    seconds = result.seconds;
    for (const std::string& warning : result.warnings) warn_once(warning);
    if (fault) std::rethrow_exception(fault);
    Work work = work_of_launch(gpu(), result, index);
    work.is_child = shape.parent.has_value();
    if (shape.parent && is_timed()) work.lead_seconds = shape.parent->lead_seconds;
    work.priority = shape.priority;
    const Ticket booked = streams_.book(work);
    for (const auto& [use, bytes] : uses.shared_ranges()) host_watch_.add(booked, bytes, use.second, &shape.site);
    if (checker_) stream_races_.add(booked, uses.footprint(), shape.site, uses.may_signal_host());
    options_.on_output(device_.take_output());
  } catch (const KernelError& error) {
    options_.on_output(device_.take_output());
    auto plain = std::make_shared<KernelError>(explain_fault(error, launch, device_.memory(), allocations_));
    plain->add_note(fmt::format("in launch {}{}", index, shape.site.at()));
    if (shape.parent) plain->add_note(fmt::format("which the kernel of launch {} made", shape.parent->index));
    log_.note_fault(index, launch, *plain);
    fail(code_for(error), plain);
  }
  if (!file) return;
  if (seconds > captures_.its_seconds) std::tie(captures_.longest, captures_.its_seconds) = std::pair(*file, seconds);
  if (Captures::File& own = captures_.longest_of[launch.kernel]; seconds > own.seconds) own = {*file, seconds};
}

/// A capture that fails does not change what the program does.
std::optional<std::string> Runtime::try_capture(const CapturedLaunch& launch) {
  const std::optional<CaptureSettings>& settings = options_.capture;
  if (!settings) return std::nullopt;
  if (const Kernel& kernel = *launch.launch.kernel; uses_queue(kernel)) {
    warn_once(fmt::format("{} uses dynamic parallelism, so it cannot run alone and is not captured", kernel.name));
    return std::nullopt;
  }
  if (settings->samples && !samplers_[launch.launch.kernel].takes(launch.launch)) return std::nullopt;
  if (!settings->samples && launch.index >= settings->most_launches) {
    warn_once(fmt::format("capturing stops at launch {}; --max-captures raises that", settings->most_launches));
    return std::nullopt;
  }
  for (const std::string& flag : launch.module.image.flags) {
    if (!flag.starts_with("-I") && !flag.starts_with("-D") && flag != "-w" &&
        flag != DeviceImage::kComparesArchitecture && flag != DeviceImage::kNeedsArchitecture &&
        !flag.starts_with(DeviceImage::kRegisterLimitFlag))
      warn_once(fmt::format("a launch file cannot hold the flag {}, so the captures are compiled without it", flag));
  }
  try {
    CaptureSettings own = *settings;
    for (const char* key : {"l1.split", "l1.carveout"}) {
      const std::string value = find_fixed_setting(key)->get(device_.gpu());
      if (value != find_fixed_setting(key)->get(gpu())) own.settings.push_back({key, value, {}});
    }
    std::string name = capture(own, launch, device_, allocations_);
    ++captures_.count;
    return name;
  } catch (const Error& error) {
    warn_once(fmt::format("launch {} is not captured, nor any after it: {}", launch.index, error.what()));
    options_.capture.reset();
    return std::nullopt;
  }
}

/// Runs the kernel as it is written and with no clock, and then puts memory back. A fault is thrown, unless a page or
/// a trace is to show the way to it: then it is returned.
std::exception_ptr Runtime::check(const Function& function, Launch launch, LaunchUses& uses) {
  launch.kernel = &function.as_written;
  device_.link(*launch.kernel);
  MemoryJournal written(device_.memory());
  RunOptions checked = options_.run;
  checked.functional = true;
  checked.listeners = {checker_.get(), &uses};
  checker_->expect(launch);
  std::exception_ptr fault;
  try {
    device_.launch(launch, checked);
  } catch (const KernelError&) {
    if (!options_.window) throw;
    fault = std::current_exception();
  }
  device_.take_output();
  written.undo();
  return fault;
}

void Runtime::add_library_call(const std::string& name, double seconds) {
  const Ticket booked = streams_.book(work_of_library(gpu(), name, seconds));
  host_watch_.add_expected(booked);
  stream_races_.add_expected(booked);
  LibraryTotal& total = library_calls_[name];
  total = {total.calls + 1, total.seconds + seconds};
}

void Runtime::fail(cudaError_t code, std::shared_ptr<const Error> error) {
  sticky_error_ = code;
  host_watch_.forget();  // no wait succeeds from now on
  options_.on_fault(*error);
  if (!first_fault_) first_fault_ = std::move(error);
}

std::size_t& Runtime::limit(cudaLimit which) {
  require_valid(static_cast<std::size_t>(which) < limits_.size(), "there is no such limit");
  return limits_.at(which);
}

void Runtime::reset() {
  stream_capture_.end_all();
  streams_.destroy_all();
  allocations_.release_all();
  device_.reset();
  modules_.reset_variables();
  limits_ = kDefaultLimits;
  sticky_error_ = cudaSuccess;
  cache_config_ = cudaFuncCachePreferNone;
}

void Runtime::warn_once(const std::string& warning) {
  if (warnings_.insert(warning).second) options_.on_warning(warning);
}

std::optional<CheckReport> Runtime::check_report() const {
  return checker_ ? std::optional(CheckReport{checker_->defects(), first_fault_}) : std::nullopt;
}

ProgramResult Runtime::result() {
  return {.gpu = gpu(),
          .compiler = modules_.compiler(),
          .kernels = log_.totals(),
          .sequence = log_.sequence(),
          .copies = copier_.totals(),
          .timeline = streams_.finished_timeline(),
          .is_timed = is_timed(),
          .failed_calls = children_.failed_launches(),
          .checks = check_report(),
          .fault = first_fault_,
          .launches_begun = launches_,
          .repeats = log_.repeats(),
          .borrowed = log_.borrowed(),
          .children = children_.count(),
          .captures = captures_,
          .library_calls = library_calls_};
}

}  // namespace halfwarp::cuda
