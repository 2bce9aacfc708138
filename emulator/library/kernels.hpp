// Programs and launches from C++ values. They go through the command line's own readers, and so get its checks.
#pragma once

#include <iostream>
#include <map>

#include "emulator/library/buffers.hpp"

namespace halfwarp {

/// An .asm, .ptx, .ll, .cu or .cl file, with its kernels fitted to the GPU. `definitions` are those of -D.
/// No launch file is read.
Program load_program(const std::string& path, const Gpu& gpu,
                     const std::map<std::string, std::string>& definitions = {}, std::ostream& warnings = std::clog);

/// A kernel's argument: a buffer, a number, or text as --arg takes it, such as "{f32:1.5, i32:4}" for a structure.
struct Argument {
  Argument(const Buffer& given) : text(given.name), buffer(&given) {}
  Argument(const char* given) : text(given) {}
  Argument(std::string given) : text(std::move(given)) {}
  Argument(double given);
  template <std::integral T>
  Argument(T given) : text(std::to_string(given)) {}

  std::string text;
  const Buffer* buffer = nullptr;
};

/// For `Device::launch`. It points at the kernel, which must outlive it.
Launch make_launch(Device& device, const Kernel& kernel, Dim3 grid, Dim3 block, const std::vector<Argument>& arguments,
                   std::ostream& warnings = std::clog);

}  // namespace halfwarp
