// Stands in front of the C library's reading and writing. The system raises no signal for a page that --check watches,
// but fails the call, so the watch must hear of the bytes first.
#include <dlfcn.h>
#include <sys/types.h>
#include <sys/uio.h>

#include <cstdio>

#include "emulator/cuda/api/host_process.hpp"

using halfwarp::cuda::note_host_use;

// Each has a name of its own here, since the C library's headers may define the true one inline.
#define HALFWARP_IN_FRONT(Result, name, parameters, arguments, note)                                \
  Result watched_##name parameters __asm__(#name);                                                  \
  Result watched_##name parameters {                                                                \
    static const auto kNext = reinterpret_cast<decltype(&watched_##name)>(dlsym(RTLD_NEXT, #name)); \
    note;                                                                                           \
    return kNext arguments;                                                                         \
  }

#pragma GCC visibility push(default)
extern "C" {

// clang-format off
HALFWARP_IN_FRONT(ssize_t, read, (int file, void* data, size_t bytes), (file, data, bytes),
                  note_host_use(data, bytes, true))
HALFWARP_IN_FRONT(ssize_t, write, (int file, const void* data, size_t bytes), (file, data, bytes),
                  note_host_use(data, bytes, false))
HALFWARP_IN_FRONT(ssize_t, pread, (int file, void* data, size_t bytes, off_t at), (file, data, bytes, at),
                  note_host_use(data, bytes, true))
HALFWARP_IN_FRONT(ssize_t, pwrite, (int file, const void* data, size_t bytes, off_t at), (file, data, bytes, at),
                  note_host_use(data, bytes, false))
HALFWARP_IN_FRONT(size_t, fread, (void* data, size_t size, size_t count, FILE* file), (data, size, count, file),
                  note_host_use(data, size * count, true))
HALFWARP_IN_FRONT(size_t, fwrite, (const void* data, size_t size, size_t count, FILE* file), (data, size, count, file),
                  note_host_use(data, size * count, false))

// C++'s file streams write with this one.
HALFWARP_IN_FRONT(ssize_t, writev, (int file, const iovec* parts, int count), (file, parts, count),
                  for (int i = 0; i < count; ++i) note_host_use(parts[i].iov_base, parts[i].iov_len, false))
// clang-format on
}
#pragma GCC visibility pop

#undef HALFWARP_IN_FRONT
