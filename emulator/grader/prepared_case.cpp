#include "emulator/grader/prepared_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "emulator/grader/submissions.hpp"
#include "emulator/launch/reference.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/tools/explain/explain.hpp"
#include "emulator/tools/grade/grade.hpp"

namespace halfwarp {
namespace {

// A case that states no `max_seconds` gets these, or this many times what the reference took if that is more.
constexpr double kUsualSeconds = 10;
constexpr double kSecondsBesideMaxCycles = 30;  // which is meant to stop a kernel first
constexpr double kTimesReference = 20;

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Options for runs that start now, and must be over within so much processor time.
RunOptions within(double seconds, RunOptions options) {
  options.on_progress = [seconds, end = processor_seconds() + seconds,
                         shown = options.on_progress](const Progress& progress) {
    if (shown) shown(progress);
    if (processor_seconds() > end)
      throw Error(Status::timeout, {}, fmt::format("the emulator was stopped after {:.3g} s, the limit", seconds));
  };
  return options;
}

ProgramJudge& judge_of(const std::vector<std::string>& sources, ProgramJudges& judges) {
  return judges.try_emplace(sources, sources).first->second;
}

bool expects_nothing(const LaunchFile& file) {
  if (file.is_whole_program)
    return file.grading.find("output") == nullptr && file.grading.find("exit_status") == nullptr;
  return file.expect.empty() &&
         std::ranges::all_of(file.launches, [](const auto& launch) { return launch.expect.empty(); });
}

}  // namespace

PreparedCase::PreparedCase(Request request, Marking marking, const GradingOptions& options, ProgramJudges& judges)
    : request_(std::move(request)), marking_(std::move(marking)) {
  const InputValue* stated = file().grading.find("max_seconds");
  if (stated != nullptr) seconds_ = read_amount(*stated);
  if (stated != nullptr && seconds_ == 0) throw InputError(stated->where, "expected a number above 0");
  if (expects_nothing(file())) {
    warnings_.push_back(fmt::format("case '{}' expects no result, so a {} that does nothing can pass it", marking_.name,
                                    file().is_whole_program ? "program" : "kernel"));
  }
  if (marking_.is_hidden && !marking_.hint.empty())
    warnings_.push_back(fmt::format("case '{}' is hidden, so students will not see its hint", marking_.name));

  double taken = 0;
  const std::optional<Verdict> of_reference =
      file().is_whole_program ? prepare_program(options, judges, taken) : prepare_kernels(options, taken);
  if (const auto& program = file().program;
      program && file_exists(program->text) && !solutions_.empty() && !is_same_file(program->text, solutions_.front()))
    solutions_.push_back(program->text);
  if (stated == nullptr && (options.is_for_class || program_)) {
    const bool counts_cycles = !program_ && (file().max_cycles || options.run.max_cycles != kDefaultMaxCycles);
    seconds_ = std::max(counts_cycles ? kSecondsBesideMaxCycles : kUsualSeconds, std::ceil(kTimesReference * taken));
  }
  if (program_) program_->process_limits.seconds = seconds_;
  if (!of_reference) return;
  if (options.is_for_class)
    warnings_.insert(warnings_.end(), of_reference->warnings.begin(), of_reference->warnings.end());
  if (!of_reference->passed()) require_passable(*of_reference, options, judges);
}

std::optional<Verdict> PreparedCase::prepare_kernels(const GradingOptions& options, double& seconds) {
  request_.references = std::make_shared<References>();
  prove_case(request_);
  const std::optional<Request> trusted = trusted_request(request_, file());
  if (!trusted) return std::nullopt;
  solutions_ = {trusted->path};
  if (!options.is_for_class && (file().limits.empty() || is_same_file(request_.path, trusted->path)))
    return std::nullopt;
  const double start = processor_seconds();
  const KernelJudge own = {within(seconds_, options.run), options.always_checks, {}, [&](const Job& job) {
                             for (const Buffer& buffer : job.device().buffers())
                               bytes_ += 4 * buffer.data.bytes().size();
                           }};
  Verdict verdict = own.judge(*trusted, marking_);
  seconds = processor_seconds() - start;
  return verdict;
}

std::optional<Verdict> PreparedCase::prepare_program(const GradingOptions& options, ProgramJudges& judges,
                                                     double& seconds) {
  ProgramCase& test = program_.emplace(request_, options.run, options.always_checks);
  if (std::isfinite(seconds_)) test.process_limits.seconds = seconds_;
  bytes_ = test.process_limits.memory_bytes;
  if (!test.reference || (!test.expects_reference_output && !file_exists(test.reference->text))) {
    read_program_limits(test, file());
    return std::nullopt;
  }
  const InputValue reference = *test.reference;
  if (!file_exists(reference.text)) read_file(reference.text, reference.where);  // to say that it is missing
  solutions_ = {reference.text};
  auto [verdict, taken] = judge_of(sources_of(reference.text, file()), judges).set_standard(test, file(), marking_);
  seconds = taken;
  return verdict;
}

/// A reference may be a slow baseline, if the file's `program` shows that the case can be passed.
void PreparedCase::require_passable(const Verdict& of_reference, const GradingOptions& options, ProgramJudges& judges) {
  Verdict verdict = of_reference;
  const std::string& solution = solutions_.back();
  if (solutions_.size() > 1)
    verdict = judge(program_ ? sources_of(solution, file()) : std::vector{solution}, options, judges, {});
  if (verdict.passed()) return;
  const Location& where = file().chosen_case.name_where;
  InputError error(
      {where.file, where.line},
      solutions_.size() > 1
          ? fmt::format("neither the reference nor the program {} passes the case '{}':", solution, marking_.name)
          : fmt::format("the reference {} fails its own case '{}':", solution, marking_.name));
  error.add_output(verdict.reason);
  if (options.is_for_class) throw InputError(error);
  warnings_.emplace_back(error.what());
}

Verdict PreparedCase::judge(const std::vector<std::string>& sources, const GradingOptions& options,
                            ProgramJudges& judges, const std::optional<SecretFiles>& secrets) const {
  const auto explain_run = [&](const Request& request) {
    Job job(request);
    return explain(job, request, within(seconds_, options.run));
  };
  if (program_) return judge_of(sources, judges).judge(*program_, marking_, explain_run);

  Request request = request_;
  request.path = sources.front();
  KernelJudge own = {within(seconds_, options.run), options.always_checks, explain_run};
  if (secrets) {
    own.inspect = [&](const Job& job) { secrets->inspect(job); };
    own.censor = [&](const Error& error) { return secrets->censor(error); };
  }
  return own.judge(request, marking_);
}

}  // namespace halfwarp
