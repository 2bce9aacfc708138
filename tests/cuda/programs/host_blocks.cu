// Four threads copy to blocks of every origin, at addresses that are used again and again. Each overruns just one.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

char* device;
std::atomic<int> refused, caught;

void copy_to(void* host, size_t bytes) {
  refused += cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost) != cudaSuccess;
}

/// The C library reallocates the program's block, and the program frees the library's.
void read_line(size_t bytes) {
  std::vector<char> text(bytes, 'x');
  FILE* file = fmemopen(text.data(), bytes, "r");
  size_t room = 8;
  char* line = (char*)malloc(room);
  const size_t length = getline(&line, &room, file);
  copy_to(line, length);
  fclose(file);
  free(line);
}

void work() {
  for (size_t bytes = 64; bytes <= 4096; bytes += 64) {
    read_line(bytes);
    // Freed neighbours join, so that their starts lie inside the next block. Its words look like malloc's own.
    char *first = new char[2000], *second = new char[2000];
    copy_to(first, 2000), copy_to(second, 2000);
    delete[] second, delete[] first;
    std::vector<long> joined(500, 33);
    for (size_t at = 498; at >= 240; at -= 2) copy_to(&joined[at], (500 - at) * 8);

    void* grown = realloc(calloc(8, 1), bytes);
    void* aligned = aligned_alloc(64, bytes);
    copy_to(grown, bytes), copy_to(aligned, bytes);
    free(grown), free(aligned);
  }
  caught += cudaMemcpy(malloc(64), device, 256, cudaMemcpyDeviceToHost) != cudaSuccess;
}

/// Freeing a large block makes glibc keep the next ones, with what they held.
size_t dirty_bytes_in_large_block() {
  const size_t bytes = 1 << 20;
  size_t dirty = 0;
  for (int round = 0; round < 3; ++round) {
    volatile char* block = (char*)malloc(bytes);
    for (size_t i = 0; i < bytes; ++i) dirty += block[i] != 0, block[i] = 1;
    free((void*)block);
  }
  return dirty;
}

int main() {
  printf("%zu dirty\n", dirty_bytes_in_large_block());
  cudaMalloc(&device, 4096);
  std::thread threads[4];
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  printf("%d refused, %d caught\n", refused.load(), caught.load());
}
