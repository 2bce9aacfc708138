#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "emulator/cli/cli.hpp"

// Every fmt::format comes to this. With a copy here, the program need not load fmt's library.
[[gnu::used]] static constexpr std::string (*kFormat)(fmt::string_view, fmt::format_args) = fmt::vformat;

namespace {

/// A short run spends a third of its time on first touches of small pages. So the heap grows in one step, and in
/// huge pages where the system has them. Only the pages that are touched take memory.
void use_huge_pages() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr int kHugePage = 2 << 20;
  constexpr int kStep = 256 << 20;
  mallopt(M_TOP_PAD, kStep);
  mallopt(M_MMAP_THRESHOLD, 16 * kHugePage);
  mallopt(M_TRIM_THRESHOLD, 2 * kStep);
  // Uses up the heap as far as the start of a huge page.
  auto* const end = static_cast<char*>(sbrk(0));
  const std::size_t gap = kHugePage - reinterpret_cast<std::uintptr_t>(end) % kHugePage;
  static char* volatile spacer = static_cast<char*>(std::malloc(kHugePage + gap));
  if (spacer != nullptr && static_cast<char*>(sbrk(0)) >= end + kStep) madvise(end + gap, kStep - gap, MADV_HUGEPAGE);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  use_huge_pages();
  return halfwarp::cli::main(argc, argv);
}
