// Stands in front of the C library's allocator, as its manual allows, to note which blocks are live. The linker's
// --wrap would miss a block that a library frees, and a later copy to that address would be blamed wrongly.
#include <dlfcn.h>

#include <cstdlib>

#include "emulator/cuda/runtime/host_blocks.hpp"

namespace {

// Any other model of thread-local storage may call malloc. Volatile, since dlsym is declared never to call back.
[[gnu::tls_model("initial-exec")]] constinit thread_local volatile bool is_finding_allocator = false;

template <class Function>
Function* next_definition(const char* name) {
  is_finding_allocator = true;
  void* found = dlsym(RTLD_NEXT, name);
  is_finding_allocator = false;
  return reinterpret_cast<Function*>(found);
}

/// All are looked up at the first allocation: later, dlsym may have a message to free.
struct Allocator {
  void* (*malloc)(size_t) = next_definition<void*(size_t)>("malloc");
  void* (*calloc)(size_t, size_t) = next_definition<void*(size_t, size_t)>("calloc");
  void* (*realloc)(void*, size_t) = next_definition<void*(void*, size_t)>("realloc");
  void (*free)(void*) = next_definition<void(void*)>("free");
};

const Allocator& next_allocator() {
  static const Allocator kNext;
  return kNext;
}

void* remembered(void* block) {
  halfwarp::cuda::remember_host_block(block);
  return block;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// A program's first large blocks are new pages, and so zeros. Here they would be what the emulator has just freed.
void* malloc(size_t size) noexcept {
  constexpr size_t kLeastMapped = 128 << 10;  // glibc's first M_MMAP_THRESHOLD
  const bool clears = size >= kLeastMapped && !halfwarp::cuda::OwnBlocks::are_being_made();
  return remembered(clears ? next_allocator().calloc(1, size) : next_allocator().malloc(size));
}

void* calloc(size_t nmemb, size_t size) noexcept {
  if (is_finding_allocator) return nullptr;  // before glibc 2.34, dlsym asks for a block, and can do without it
  return remembered(next_allocator().calloc(nmemb, size));
}

void* realloc(void* ptr, size_t size) noexcept {
  halfwarp::cuda::forget_host_block(ptr);
  return remembered(next_allocator().realloc(ptr, size));
}

void free(void* ptr) noexcept {
  halfwarp::cuda::forget_host_block(ptr);
  next_allocator().free(ptr);
}
}
#pragma GCC visibility pop
