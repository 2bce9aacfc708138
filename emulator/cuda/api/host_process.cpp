#include "emulator/cuda/api/host_process.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "emulator/cli/common/exec_flags.hpp"
#include "emulator/cli/common/interrupt_guard.hpp"
#include "emulator/cli/common/plugins.hpp"
#include "emulator/cuda/api/child_failure.hpp"
#include "emulator/cuda/api/host_messages.hpp"
#include "emulator/cuda/api/idle_host.hpp"
#include "emulator/cuda/api/kept_stream.hpp"
#include "emulator/cuda/runtime/host_blocks.hpp"
#include "emulator/cuda/runtime/report/program_report.hpp"
#include "emulator/support/floats/standard_floats.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/reserved_outputs.hpp"

namespace halfwarp::cuda {
namespace {

constexpr int kSignalled = 128;            // as a shell has it: this plus the signal's number
constexpr unsigned kSecondsToReport = 20;  // after a signal; then an alarm ends a hang

/// So long a call waits for host functions whose time is past, so that what they print comes in its place.
constexpr std::chrono::milliseconds kTimeForOverdue{50};

// Round all that is watched, and empty while a call is served. Any thread reads these, even before the runtime exists.
std::atomic<std::uint64_t> watched_first = 0;
std::atomic<std::uint64_t> watched_end = 0;

void on_crash(int signal, siginfo_t* info, void* context);

class HostProcess {
 public:
  HostProcess() {
    try {
      const cli::Arguments arguments = cli::arguments_from_environment();
      const ReservedOutputs reserved(cli::check_outputs(arguments));
      for (const char* input : {running_program().c_str(), "/dev/stdin"}) require_not_output(input);
      cli::load_plugins(arguments);
      flags_.emplace(arguments);
      runtime_.emplace(with_output(flags_->runtime_options(compiled_capability())));
    } catch (const Error& error) {
      _exit(messages_.fail(error));
    } catch (const OutputIsInput& clash) {
      _exit(messages_.fail(clash.error));
    }
    if (flags_ && flags_->prints_json()) {
      json_stream_.emplace(STDOUT_FILENO);
      dup2(STDERR_FILENO, STDOUT_FILENO);
    }
  }

  cudaError_t serve(const std::function<void(Runtime&)>& work, Kind kind, const char* call,
                    const CallSite* site = nullptr) {
    const IdleHost::Visit visit(idle_host_);
    std::unique_lock turn = take_turn();
    const StandardFloats floats;
    if (is_in_host_function()) {
      if (kind == Kind::question) return attempt(work, kind, call, site);
      return messages_.note_failure(call, site, cudaErrorNotPermitted,
                                    InputError("a host function or a callback must not call CUDA"));
    }
    is_serving_ = true;
    open_watch();
    const cudaError_t code = attempt(work, kind, call, site);
    if (runtime().sticky_error() != cudaSuccess) host_functions().finish_all();  // no wait will
    const bool has_overdue = host_functions().release_overdue();
    if (host_functions().holds_any()) watch_for_idle_host();
    close_watch();
    if (guard_) {
      if (interrupt_flag()) stop_signal_ = SIGINT;  // it came after the launch last looked
      messages_.progress().erase();
      guard_.reset();
    }
    is_serving_ = false;
    if (stop_signal_ != 0) stop();
    if (has_overdue) {
      const std::shared_future<void> returned = host_functions().start();
      turn.unlock();
      returned.wait_for(kTimeForOverdue);
    }
    return code;
  }

  cudaError_t launch(const std::function<void(Runtime&)>& run, const char* call, const CallSite* site) {
    const auto work = [&](Runtime& runtime) {
      if (is_child() && !std::exchange(has_launched_in_child_, true))
        messages_.warn("this launch is in a process that the program forked, so the report leaves it out");
      guard_.emplace();
      const OwnBlocks own;
      run(runtime);
    };
    return serve(work, Kind::work, call, site);
  }

  bool absorbs(const siginfo_t& info) {
    if (info.si_signo != SIGSEGV || info.si_code != SEGV_ACCERR || !has_watched_) return false;
    const IdleHost::Visit visit(idle_host_);
    const std::unique_lock turn = take_turn();
    const int programs_errno = errno;
    const bool is_absorbed = runtime().host_watch().absorbs(address_of(info.si_addr));
    errno = programs_errno;
    return is_absorbed;
  }

  void admit(ByteRange bytes, bool writes) {
    const IdleHost::Visit visit(idle_host_);
    const std::unique_lock turn = take_turn();
    runtime().host_watch().admit(bytes, writes);
  }

  /// Returns the status with which the program should end.
  int report(int status) {
    const Uninterrupted reporting;
    if (has_reported_.exchange(true)) return status;
    if (is_child()) return end_child(status);
    const StandardFloats floats;
    open_watch();
    if (status == 0) host_functions().warn_of_held();
    messages_.make_way();
    fflush(nullptr);
    ProgramResult result = runtime().result();
    const std::vector<FailedCall>& failed = messages_.failed_calls();
    result.failed_calls.insert(result.failed_calls.begin(), failed.begin(), failed.end());
    result.exit_status = status;
    if (!result.failure()) result.fault = child_failure_.first();
    const std::shared_ptr<const Error> failure = result.failure();
    int ending = failure ? 1 : 0;
    try {
      std::ostream& for_json = json_stream_ ? *json_stream_ : messages_.stream();
      if (flags_) flags_->write_report(result, runtime().recorded(), messages_.console(), for_json);
    } catch (const Error& error) {
      ending = messages_.fail(error);
    }
    if (failure && !result.fault) messages_.fail(*failure);
    return status != 0 ? status : ending;
  }

  /// A call that is being served stops the program itself, once the runtime is in a state to report.
  void ask_to_stop(int signal) {
    if (stop_signal_.exchange(signal) != 0) return;
    alarm(kSecondsToReport);
    if (is_serving_ || has_reported_) return;
    drop_interrupted_output();
    stop();
  }

  /// Nothing here is safe in a handler, but the program is lost anyway.
  void crash(int signal, const siginfo_t& info) {
    std::signal(signal, SIG_DFL);
    alarm(kSecondsToReport);
    const bool is_access = (signal == SIGSEGV || signal == SIGBUS) && info.si_code > 0;
    const auto cause = is_access ? runtime().allocations().explain_host_access(address_of(info.si_addr)) : std::nullopt;
    const bool blames_plugin = guard_.has_value() && !cli::plugin_crash_note().empty();  // within a launch
    const std::string crashed =
        blames_plugin ? cli::plugin_crash_note() : fmt::format("host code crashed: {}", strsignal(signal));
    runtime().fail(cudaErrorUnknown,
                   std::make_shared<const Error>(Status::fault, CallSite::here().locate(), cause.value_or(crashed)));
    report(cause ? 1 : kSignalled + signal);
    if (cause) _exit(1);
    raise(signal);
  }

 private:
  Runtime& runtime() { return *runtime_; }  // NOLINT(bugprone-unchecked-optional-access)

  HostFunctions& host_functions() { return runtime().streams().host_functions(); }

  /// The call that has the turn may be waiting for the very host function that wants it.
  std::unique_lock<std::recursive_mutex> take_turn() {
    if (!is_in_host_function()) return std::unique_lock(mutex_);
    for (;; std::this_thread::yield()) {
      if (std::unique_lock own(mutex_, std::try_to_lock); own) return own;
      if (std::unique_lock lent = host_functions().borrow_turn()) return lent;
    }
  }

  void watch_for_idle_host() {
    idle_host_.watch_caller();
    if (!std::exchange(watches_for_idle_host_, true)) std::thread([this] { call_functions_when_idle(); }).detach();
  }

  void call_functions_when_idle() {
    constexpr std::uint64_t kCallsOfPolling = 100;  // with no work among them
    std::unique_lock turn(mutex_);
    while (host_functions().holds_any() && !has_reported_) {
      const std::uint64_t work_before = runtime().streams().work_booked();
      const std::uint64_t visits_before = idle_host_.visits();
      const std::shared_future<void> returned = host_functions().start();
      turn.unlock();
      if (returned.valid()) returned.wait();
      const bool was_idle = idle_host_.wait_until_idle();
      turn.lock();
      const bool polls =
          runtime().streams().work_booked() == work_before && idle_host_.visits() - visits_before >= kCallsOfPolling;
      if (has_reported_ || !(was_idle ? idle_host_.is_idle() : polls)) continue;
      open_watch();
      host_functions().release_next();
      close_watch();
    }
    host_functions().start();
    watches_for_idle_host_ = false;
  }

  void open_watch() {
    watched_end = 0;
    runtime().host_watch().open();
  }

  void close_watch() {
    if (!runtime().host_watch().is_watching() || has_reported_) return;
    struct sigaction action {};
    sigaction(SIGSEGV, nullptr, &action);
    if (action.sa_sigaction != on_crash)
      return runtime().warn_once(
          "the program handles SIGSEGV itself, so --check cannot see the host use memory too early");
    has_watched_ = true;
    runtime().host_watch().close();
    const ByteRange watched = runtime().host_watch().extent();
    watched_first = watched.first;
    watched_end = watched.end;
  }

  bool is_child() const { return getpid() != owner_; }

  /// Its faults have been told already, as they came.
  int end_child(int status) {
    const std::shared_ptr<const Error> failure = has_launched_in_child_ ? runtime().result().failure() : nullptr;
    if (!failure) return status;
    if (failure->status() == Status::check) messages_.fail(*failure);
    child_failure_.tell(*failure);
    return status != 0 ? status : 1;
  }

  cudaError_t attempt(const std::function<void(Runtime&)>& work, Kind kind, const char* call, const CallSite* site) {
    if (kind == Kind::work && runtime().sticky_error() != cudaSuccess) return runtime().sticky_error();
    try {
      work(runtime());
      return cudaSuccess;
    } catch (const CallError& error) {
      return messages_.note_failure(call, site, error.code, error);
    } catch (const Error& error) {
      return messages_.note_failure(call, site, cudaErrorInvalidValue, error);
    } catch (const std::bad_alloc&) {
      return messages_.note_failure(call, site, cudaErrorMemoryAllocation,
                                    InputError("this computer ran out of memory"));
    } catch (const Interrupted& interrupted) {
      stop(interrupted.error);
    }
  }

  [[noreturn]] void stop(const Error& why = {Status::interrupted, {}, "interrupted"}) {
    const int signal = stop_signal_ != 0 ? stop_signal_.load() : SIGINT;
    runtime().fail(cudaErrorLaunchFailure, std::make_shared<const Error>(why));
    _exit(report(kSignalled + signal));
  }

  RuntimeOptions with_output(RuntimeOptions options) {
    const char* loading = std::getenv("CUDA_MODULE_LOADING");
    options.loads_lazily = loading != nullptr && std::string_view(loading) == "LAZY";
    const char* blocking = std::getenv("CUDA_LAUNCH_BLOCKING");
    options.launches_block = blocking != nullptr && std::string_view(blocking) == "1";
    options.run.on_progress = [this](const Progress& progress) {
      if (stop_signal_ != 0) interrupt_flag() = true;
      if (guard_) messages_.progress().update(progress);
    };
    options.on_output = [this](const std::string& text) { messages_.print(text); };
    options.on_warning = [this](const std::string& warning) { messages_.warn(warning); };
    options.on_fault = [this](const Error& error) {
      messages_.fail(error);
      if (is_child() && error.status() != Status::interrupted) child_failure_.tell(error);
    };
    return options;
  }

  HostMessages messages_;
  std::optional<KeptStream> json_stream_;  // standard output, if it is kept for the JSON
  std::optional<cli::ExecFlags> flags_;
  std::optional<Runtime> runtime_;
  std::optional<cli::InterruptGuard> guard_;  // during a launch
  std::recursive_mutex mutex_;
  IdleHost idle_host_;
  bool watches_for_idle_host_ = false;
  std::atomic<bool> is_serving_ = false;
  std::atomic<int> stop_signal_ = 0;
  std::atomic<bool> has_reported_ = false;
  std::atomic<bool> has_watched_ = false;
  pid_t owner_ = getpid();  // a child that it forks does not report
  bool has_launched_in_child_ = false;
  ChildFailure child_failure_;
};

HostProcess& process();

cudaError_t remembered(cudaError_t code) {
  if (code != cudaSuccess) last_error() = code;
  return code;
}

void on_crash(int signal, siginfo_t* info, void* /*context*/) {
  if (!process().absorbs(*info)) process().crash(signal, *info);
}

/// On a stack of its own, since a large array on the program's is a common way to crash.
void catch_signals() {
  static std::array<char, 1 << 20> stack;
  const stack_t own = {.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
  sigaltstack(&own, nullptr);
  struct sigaction action {};
  const auto take = [&](int signal) {
    struct sigaction before {};
    if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
  };
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_NODEFER);
  action.sa_sigaction = on_crash;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) take(signal);
  // These may come twice: once to the whole group, and once through `exec`.
  action.sa_flags = SA_RESTART;
  action.sa_handler = [](int signal) { process().ask_to_stop(signal); };
  for (const int signal : {SIGINT, SIGTERM}) take(signal);
}

/// Called again, the C library's `exit` goes on with the remaining handlers, so no output is lost.
void finish(int given, void* /*unused*/) {
  const int status = given & 0xff;
  const int ours = process().report(status);
  if (ours != status) std::exit(ours);
}

HostProcess& process() {
  static HostProcess instance;
  [[maybe_unused]] static const int is_registered = (catch_signals(), on_exit(finish, nullptr));
  return instance;
}

}  // namespace

unsigned& compiled_capability() {
  static unsigned capability = 0;
  return capability;
}

void note_host_use(const void* data, std::size_t bytes, bool writes) {
  const ByteRange range = {address_of(data), address_of(data) + bytes};
  if (range.first < watched_end && range.end > watched_first) process().admit(range, writes);
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t serve(const std::function<void(Runtime&)>& work, Kind kind, const char* call) {
  return remembered(process().serve(work, kind, call));
}

cudaError_t serve_launch(const void* kernel, const LaunchShape& shape, void* const* arguments) {
  const auto run = [&](Runtime& runtime) { runtime.launch(kernel, shape, arguments); };
  return remembered(process().launch(run, kLaunchCall, &shape.site));
}

cudaError_t serve_long(const std::function<void(Runtime&)>& work, const char* call) {
  return remembered(process().launch(work, call, nullptr));
}

}  // namespace halfwarp::cuda
