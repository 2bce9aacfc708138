// A program that preloads this cannot follow the links in /proc.
#include <dlfcn.h>

#include <cerrno>
#include <cstring>

extern "C" char* realpath(const char* path, char* resolved) {
  if (std::strstr(path, "/proc/") == path) {
    errno = ENOENT;
    return nullptr;
  }
  return reinterpret_cast<decltype(&realpath)>(dlsym(RTLD_NEXT, "realpath"))(path, resolved);
}
