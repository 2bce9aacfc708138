#include "emulator/machine/installation.hpp"

namespace halfwarp {

std::string path_of(OwnFile file) {
  switch (file) {
    case OwnFile::presets: return HALFWARP_SOURCE_DIR "/config";
    case OwnFile::cuda_headers: return HALFWARP_SOURCE_DIR "/emulator/cuda/include";
    default: return HALFWARP_BINARY_DIR "/libhalfwarp_cudart.so";
  }
}

}  // namespace halfwarp
