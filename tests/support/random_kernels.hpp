// Random kernels and machines, for tests that run one launch in several ways. Call these inside `holds_always`.
#pragma once

#include <string>
#include <vector>

namespace halfwarp::testing {

/// Any instructions in any order, with races. It takes up to 1024 threads on a Rig, and leaves in its second
/// buffer a digest of what each thread loaded.
std::string random_kernel();

/// The same, in phases between barriers, of which many only read shared memory. It may deadlock.
std::string random_phased_kernel(unsigned warp_size);

/// They let any preset run those kernels.
std::vector<std::string> random_settings();

}  // namespace halfwarp::testing
