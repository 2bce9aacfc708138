// The lecturer's files, which a submission must neither use nor get quoted. This stops an #include or a #line that
// leads to one of them; it is no sandbox.
#pragma once

#include "emulator/launch/job.hpp"

namespace halfwarp {

struct SecretFiles {
  std::string launch_file;
  std::vector<std::string> solutions;

  /// Throws if the job's program was made from one of them.
  void inspect(const Job& job) const;

  /// What to say in place of an error that would quote one of them.
  std::optional<Error> censor(const Error& error) const;
};

}  // namespace halfwarp
