// Takes the place of support/installation.cpp.
#include "emulator/support/installation.hpp"

#include "emulator/browser/host.hpp"

namespace halfwarp {

std::string path_of(OwnFile file) {
  switch (file) {
    case OwnFile::presets: return browser::own_path("config");
    case OwnFile::examples: return "programs";
    default: return browser::own_path("include");
  }
}

}  // namespace halfwarp
