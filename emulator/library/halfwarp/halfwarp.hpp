// halfwarp as a library: the one header that a program needs. docs/library.md is its manual.
// Whatever goes wrong throws a halfwarp::Error, whose message is the one that the command line would print.
#pragma once

#include "emulator/cli/cli.hpp"                     // cli::main
#include "emulator/events/listener.hpp"             // Listener
#include "emulator/host/device.hpp"                 // Device, RunOptions, LaunchResult
#include "emulator/library/buffers.hpp"             // allocate, upload, download
#include "emulator/library/kernels.hpp"             // load_program, make_launch
#include "emulator/machine/gpu_loader.hpp"          // load_gpu
#include "emulator/timing/schedulers/registry.hpp"  // Scheduler, register_scheduler

#ifdef HALFWARP_PREFIX  // from find_package
namespace halfwarp {

/// Where the library's presets and CUDA headers are; emulator/machine/installation.cpp reads it.
[[gnu::used]] inline const char* const kFoundPrefix = HALFWARP_PREFIX;

}  // namespace halfwarp
#endif
