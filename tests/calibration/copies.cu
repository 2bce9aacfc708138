// How long copies and fills take, as a program's events see them.
#include "harness.cuh"

template <typename Work>
double microseconds(Work work) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  return median_of_runs([&] {
    float milliseconds = 0;
    check(cudaEventRecord(start));
    check(work());
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    return 1000.0 * milliseconds;
  });
}

int main() {
  constexpr size_t kBytes = 256 << 20;
  Buffer<char> first(kBytes), second(kBytes);
  std::vector<char> pageable(kBytes, 1);
  char* pinned = nullptr;
  check(cudaMallocHost(&pinned, kBytes));
  const auto copy = [](void* to, const void* from, size_t bytes) {
    return microseconds([=] { return cudaMemcpy(to, from, bytes, cudaMemcpyDefault); });
  };
  const auto rate = [](double time) { return kBytes / time / 1000; };
  report("copy_in_pinned", rate(copy(first.data(), pinned, kBytes)), "GB/s, 256 MB");
  report("copy_out_pinned", rate(copy(pinned, first.data(), kBytes)), "GB/s");
  report("copy_in_pageable", rate(copy(first.data(), pageable.data(), kBytes)), "GB/s");
  report("copy_on_card", 2 * rate(copy(first.data(), second.data(), kBytes)), "GB/s, read and written");
  report("fill_on_card", rate(microseconds([&] { return cudaMemset(first.data(), 0, kBytes); })), "GB/s");
  report("copy_in_4_bytes_us", copy(first.data(), pinned, 4), "microseconds");
}
