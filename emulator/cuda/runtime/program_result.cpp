#include "emulator/cuda/runtime/program_result.hpp"

namespace halfwarp::cuda {

void FailedCalls::count(const std::string& mistake, const std::function<FailedCall()>& tell) {
  if (!places_.contains(mistake)) {
    calls_.push_back(tell());
    places_[mistake] = calls_.size() - 1;
  }
  ++calls_[places_[mistake]].count;
}

std::shared_ptr<const Error> ProgramResult::failure() const {
  if (fault) return fault;
  const std::optional<Error> found = checks ? checks->failure() : std::nullopt;
  return found ? std::make_shared<const Error>(*found) : nullptr;
}

JobResult ProgramResult::as_job() const {
  JobResult job = {.gpu = gpu, .program = nullptr, .compiler = compiler};
  for (const KernelTotal& kernel : kernels) job.launches.push_back(kernel.sum);
  return job;
}

}  // namespace halfwarp::cuda
