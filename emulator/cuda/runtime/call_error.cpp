// Programs print and compare these texts, so they are the ones that CUDA gives.
#include "emulator/cuda/runtime/call_error.hpp"

#include "isa/base/text.hpp"

namespace halfwarp::cuda {
namespace {

struct Code {
  cudaError_t code;
  const char* name;
  const char* description;
};

#define HALFWARP_CODE(code, description) \
  Code { code, #code, description }

constexpr Code kCodes[] = {
    HALFWARP_CODE(cudaSuccess, "no error"),
    HALFWARP_CODE(cudaErrorInvalidValue, "invalid argument"),
    HALFWARP_CODE(cudaErrorMemoryAllocation, "out of memory"),
    HALFWARP_CODE(cudaErrorInitializationError, "initialization error"),
    HALFWARP_CODE(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    HALFWARP_CODE(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    HALFWARP_CODE(cudaErrorInvalidSymbol, "invalid device symbol"),
    HALFWARP_CODE(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    HALFWARP_CODE(cudaErrorInvalidTexture, "invalid texture reference"),
    HALFWARP_CODE(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    HALFWARP_CODE(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    HALFWARP_CODE(cudaErrorInsufficientDriver, "CUDA driver version is insufficient for CUDA runtime version"),
    HALFWARP_CODE(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    HALFWARP_CODE(cudaErrorInvalidDeviceFunction, "invalid device function"),
    HALFWARP_CODE(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    HALFWARP_CODE(cudaErrorInvalidDevice, "invalid device ordinal"),
    HALFWARP_CODE(cudaErrorNoKernelImageForDevice, "no kernel image is available for execution on the device"),
    HALFWARP_CODE(cudaErrorInvalidPtx, "a PTX JIT compilation failed"),
    HALFWARP_CODE(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    HALFWARP_CODE(cudaErrorNotReady, "device not ready"),
    HALFWARP_CODE(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    HALFWARP_CODE(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    HALFWARP_CODE(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    HALFWARP_CODE(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    HALFWARP_CODE(cudaErrorAssert, "device-side assert triggered"),
    HALFWARP_CODE(cudaErrorHostMemoryAlreadyRegistered, "part or all of the requested memory range is already mapped"),
    HALFWARP_CODE(cudaErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"),
    HALFWARP_CODE(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    HALFWARP_CODE(cudaErrorMisalignedAddress, "misaligned address"),
    HALFWARP_CODE(cudaErrorLaunchFailure, "unspecified launch failure"),
    HALFWARP_CODE(cudaErrorNotSupported, "operation not supported"),
    HALFWARP_CODE(cudaErrorUnknown, "unknown error"),
};

Code entry_for(cudaError_t code) {
  for (const Code& entry : kCodes) {
    if (entry.code == code) return entry;
  }
  return {code, "unrecognized error code", "unrecognized error code"};
}

}  // namespace

Error reworded(const Error& error, Location where, std::string cause) {
  Error changed(error.status(), std::move(where), std::move(cause));
  const std::vector<std::string> lines = split(error.what(), '\n');
  for (std::size_t i = 1; i < lines.size(); ++i) changed.add_note(trim(lines[i]));
  return changed;
}

const char* name_of(cudaError_t code) { return entry_for(code).name; }
const char* description_of(cudaError_t code) { return entry_for(code).description; }

}  // namespace halfwarp::cuda
