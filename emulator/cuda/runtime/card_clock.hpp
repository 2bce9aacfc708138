// The emulated card's time, which events read. Work of every stream goes in the order in which it
// is asked for, and the host takes no time.
#pragma once

#include <cstdint>

namespace halfwarp::cuda {

struct CardClock {
  double seconds = 0;
  std::uint64_t pieces_of_work = 0;

  void add_work(double duration) {
    seconds += duration;
    ++pieces_of_work;
  }
};

}  // namespace halfwarp::cuda
