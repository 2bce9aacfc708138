// Clang lives in a worker of its own, so that stopping a run does not unload it. A run therefore cannot compile. It
// looks for its source in the folder `compiled`, and if that is not there, it leaves a request in `needed` and fails.
// The page has another instance of the engine meet the requests, and then repeats the run.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace halfwarp::browser {

/// The exit status for a fault of halfwarp's own. The command line never gives it.
constexpr int kInternalFailure = 70;

/// Writes a file in `compiled`, also if the source has errors, and prints its name. Returns 0 if later runs may use
/// the file too, and else 1.
int compile_for_run(const std::string& source, const std::vector<std::string>& flags, std::ostream& out);

/// Writes cuda.pch or opencl.pch.
void precompile_headers(bool is_opencl);

}  // namespace halfwarp::browser
