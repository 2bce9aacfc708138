// Where a call of a library that halfwarp leaves out ends up.
#include <cstdlib>
#include <string>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/include/halfwarp/libraries/absent.h"
#include "emulator/toolchain/absent/absent_parts.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

// The program ends, since few check such a call, and all that followed would be wrong.
int __halfwarpAbsent(const char* call) {
  const auto refuse = [&](Runtime& runtime) {
    const std::string cause = advice_on_absent(call).value_or(
        std::string(call) + " is one of the calls that halfwarp leaves out; docs/cuda-libraries.md says what it has");
    runtime.fail(cudaErrorNotSupported,
                 std::make_shared<const Error>(Status::invalid, CallSite::here().locate(), cause));
  };
  serve(refuse, Kind::question);
  std::exit(1);
}
