#include "emulator/toolchain/absent/absent_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

constexpr std::string_view kKernelAlone =
    "To run a kernel alone, put it in a file by itself, and use: halfwarp run FILE.cu --kernel NAME (see "
    "docs/running.md)";

constexpr std::string_view kNoWaitInKernels =
    "a kernel cannot wait for its children: CUDA 12 removed cudaDeviceSynchronize from device code, and nvcc refuses "
    "it "
    "too. Put the work that needs their results in a kernel of its own, and launch that with "
    "<<<grid, block, 0, cudaStreamTailLaunch>>>. If no such work follows, remove the call";

bool is_wait(std::string_view call) { return call == "cudaDeviceSynchronize" || call == "cudaStreamSynchronize"; }

struct AbsentPart {
  std::string_view starts;  // of its names, between spaces
  std::string_view words;
  bool stays_out = true;  // and then the words are its name
};

// clang-format off
constexpr AbsentPart kAbsentParts[] = {
  {"torch/ ATen/ c10/ THC/", "PyTorch"},
  {"cudnn CUDNN_", "cuDNN"},
  {"cufft CUFFT_", "cuFFT"},
  {"cusparse CUSPARSE_", "cuSPARSE"},
  {"cusolver CUSOLVER_", "cuSOLVER"},
  {"nccl NCCL_", "NCCL"},
  {"nvml NVML_", "NVML"},
  {"nvrtc NVRTC_", "NVRTC"},
  {"npp Npp NPP_", "NPP"},
  {"cutlass/ cute/", "CUTLASS"},
  {"NvInfer", "TensorRT"},
  {"cublasInit cublasShutdown cublasAlloc cublasFree cublasGetError", "cuBLAS's legacy interface"},
  {"cudaGraphics cudaGL cudaD3D cuda_d3d cudaEGL cuda_egl GL/ GLUT/ GLFW/ OpenGL/ glad/ helper_gl.h", "graphics"},
  {"cuInit cuDriver cuDevice cuCtx cuModule cuFunc cuLaunch cuMem cuStream cuEvent cuGetError cuLink cuTensorMap "
   "CUdevice CUcontext CUmodule CUfunction CUjit CUtensorMap CU_ CUDA_ERROR_ cudaTypedefs.h", "the driver API"},
  {"thrust/ cub/ cuda/ nv/target",
   "halfwarp uses your system's Thrust, CUB and libcu++: install them (apt-get install libthrust-dev libcub-dev "
   "libcu++-dev). If they are installed, this header is newer than they are", false},
  {"helper_cuda.h helper_functions.h helper_math.h helper_timer.h helper_string.h helper_image.h",
   "this header belongs to NVIDIA's samples, and not to CUDA: get github.com/NVIDIA/cuda-samples, and name its folder "
   "Common with -I", false},
};
// clang-format on

}  // namespace

std::optional<std::string> advice_on_absent(std::string_view name) {
  const auto begins_name = [&](const std::string& start) { return name.starts_with(start); };
  for (const auto& [starts, words, stays_out] : kAbsentParts) {
    if (std::ranges::none_of(split(starts, ' '), begins_name)) continue;
    if (!stays_out) return std::string(words);
    return fmt::format("{} is part of {}, which halfwarp leaves out. {}", name, words, kKernelAlone);
  }
  return std::nullopt;
}

std::optional<AbsentName> absent_name_in(const std::string& clang_output) {
  const std::vector<std::string> lines = split(clang_output, '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<std::string> quoted = split(lines[i], '\'');
    if (quoted.size() < 3) continue;
    const bool is_missing = quoted[0].ends_with("undeclared identifier ") ||
                            quoted[0].ends_with("unknown type name ") || quoted[2].starts_with(" file not found");
    std::optional<std::string> advice = is_missing ? advice_on_absent(quoted[1]) : std::nullopt;
    if (quoted[0].ends_with("reference to __global__ function ") && !quoted[2].starts_with(" in __host__ function"))
      advice = "device code can use a kernel only by launching it by its name, with <<<...>>>";
    if (quoted[0].ends_with("no matching function for call to ") && is_wait(quoted[1]) &&
        clang_output.find("call to __host__ function from __") != std::string::npos)
      advice = kNoWaitInKernels;
    if (!advice) continue;
    return AbsentName{lines[i] + '\n' + (i + 1 < lines.size() ? lines[i + 1] + '\n' : ""), std::move(*advice)};
  }
  return std::nullopt;
}

}  // namespace halfwarp
