// A launch as Visual Studio lays it out.
__global__ void count(int* total) { atomicAdd(total, 1); }

inline void launch_with_spaces(int* total) {
  // clang-format off
  count << <2, 3 >> > (total);
  // clang-format on
}
