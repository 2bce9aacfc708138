// Cooperative groups: the grid, thread_block, tiles and coalesced groups. Left out: clusters.
#pragma once
#pragma clang system_header

#include "cuda_runtime.h"
#include "halfwarp/grids/grid_barrier.h"
#include "halfwarp/large_tiles.h"

namespace cooperative_groups {

namespace details {

// Unlike __syncthreads, this barrier may be reached by different calls.
__HW_DEVICE void sync_block() { asm volatile("barrier.sync 0;" : : : "memory"); }

}  // namespace details

// Any group, for functions that take them all: the grid, the whole block, or some lanes of one warp.
class thread_group {
 public:
  __HW_MEMBER thread_group(unsigned lanes, unsigned rank, unsigned size) : lanes_(lanes), rank_(rank), size_(size) {}
  __HW_MEMBER unsigned thread_rank() const { return rank_; }
  __HW_MEMBER unsigned size() const { return size_; }
  __HW_MEMBER unsigned num_threads() const { return size_; }
  __HW_MEMBER void sync() const {
    if (lanes_) {
      __syncwarp(lanes_);
    } else if (is_grid_) {
      details::sync_grid();
    } else {
      details::sync_block();
    }
  }

 protected:
  unsigned lanes_;  // 0 for the whole block
  unsigned rank_, size_;
  bool is_grid_ = false;
  friend class grid_group;
};

class thread_block : public thread_group {
 public:
  __HW_MEMBER explicit thread_block(details::tile_memory* memory)
      : thread_group(0, thread_rank(), size()), memory_(memory) {}
  __HW_MEMBER details::tile_memory* tile_memory() const { return memory_; }
  __HW_DEVICE unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
  __HW_DEVICE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  __HW_DEVICE unsigned num_threads() { return size(); }
  __HW_DEVICE dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  __HW_DEVICE dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  __HW_DEVICE dim3 group_dim() { return {blockDim.x, blockDim.y, blockDim.z}; }
  __HW_DEVICE dim3 dim_threads() { return group_dim(); }
  __HW_DEVICE void sync() { details::sync_block(); }

  // The block has one barrier for both steps, so a thread counts as arrived only when it waits.
  struct arrival_token {};
  __HW_DEVICE arrival_token barrier_arrive() { return {}; }
  __HW_DEVICE void barrier_wait(arrival_token&&) { sync(); }

 private:
  details::tile_memory* memory_;
};

class grid_group {
 public:
  __HW_DEVICE unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __HW_DEVICE unsigned long long num_blocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
  __HW_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __HW_DEVICE unsigned long long size() { return num_blocks() * thread_block::size(); }
  __HW_DEVICE unsigned long long num_threads() { return size(); }
  __HW_DEVICE dim3 group_dim() { return {gridDim.x, gridDim.y, gridDim.z}; }
  __HW_DEVICE dim3 dim_blocks() { return group_dim(); }
  __HW_DEVICE dim3 block_index() { return thread_block::group_index(); }
  __HW_DEVICE dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
  __HW_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  __HW_DEVICE bool is_valid() { return details::is_cooperative_launch(); }
  __HW_DEVICE void sync() { details::sync_grid(); }
  __HW_MEMBER operator thread_group() const {
    thread_group any(0, thread_rank(), size());
    any.is_grid_ = true;
    return any;
  }
};

namespace details {

// Tells a tile's constructor from its copy constructor.
struct partition_of {};

__HW_DEVICE unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
__HW_DEVICE unsigned first_lane(unsigned tile_size) { return lane() & -tile_size; }
__HW_DEVICE unsigned tile_lanes(unsigned tile_size) { return ~0u >> (32 - tile_size) << first_lane(tile_size); }

// Shuffles a value of any type, a word at a time.
#define __HW_SHUFFLE_WORDS(name)                                                                        \
  template <class Value>                                                                                \
  __HW_DEVICE Value name(unsigned lanes, Value value, unsigned operand, int width) {                    \
    unsigned words[(sizeof(Value) + 3) / 4] = {};                                                       \
    __builtin_memcpy(words, &value, sizeof(Value));                                                     \
    _Pragma("unroll") for (unsigned& word : words) word = __##name##_sync(lanes, word, operand, width); \
    __builtin_memcpy(&value, words, sizeof(Value));                                                     \
    return value;                                                                                       \
  }

__HW_SHUFFLE_WORDS(shfl)
__HW_SHUFFLE_WORDS(shfl_up)
__HW_SHUFFLE_WORDS(shfl_down)
__HW_SHUFFLE_WORDS(shfl_xor)
#undef __HW_SHUFFLE_WORDS

class lane_group : public thread_group {
 public:
  __HW_MEMBER lane_group(unsigned lanes, unsigned rank, unsigned size) : thread_group(lanes, rank, size) {}
  __HW_MEMBER void sync() const { __syncwarp(lanes_); }
  __HW_MEMBER unsigned lanes() const { return lanes_; }
  __HW_MEMBER int any(int predicate) const { return __any_sync(lanes_, predicate); }
  __HW_MEMBER int all(int predicate) const { return __all_sync(lanes_, predicate); }
};

// One of the parts of a partition. `Group` turns a set of lanes into the set of their ranks.
template <class Group>
class lane_part : public lane_group {
 public:
  __HW_MEMBER lane_part(unsigned lanes, unsigned rank, unsigned size, unsigned index, unsigned count)
      : lane_group(lanes, rank, size), index_(index), count_(count) {}
  __HW_MEMBER unsigned meta_group_rank() const { return index_; }
  __HW_MEMBER unsigned meta_group_size() const { return count_; }

  __HW_MEMBER unsigned ballot(int predicate) const { return ranks(__ballot_sync(lanes_, predicate)); }
  template <class Value>
  __HW_MEMBER unsigned match_any(Value value) const {
    return ranks(__match_any_sync(lanes_, value));
  }
  template <class Value>
  __HW_MEMBER unsigned match_all(Value value, int& same) const {
    return ranks(__match_all_sync(lanes_, value, &same));
  }

 private:
  __HW_MEMBER unsigned ranks(unsigned lanes) const { return static_cast<const Group*>(this)->ranks(lanes); }

  unsigned index_, count_;
};

}  // namespace details

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public details::lane_part<thread_block_tile<Size, void>> {
  using part = details::lane_part<thread_block_tile>;
  using part::lanes_;
  friend part;
  static_assert(Size >= 1 && Size <= 32 && (Size & (Size - 1)) == 0, "a tile's size is a power of two up to 512");

 public:
  template <class Parent>
  __HW_MEMBER thread_block_tile(details::partition_of, const Parent& parent)
      : part(details::tile_lanes(Size), parent.thread_rank() % Size, Size, parent.thread_rank() / Size,
             (parent.size() + Size - 1) / Size) {}
  __HW_DEVICE constexpr unsigned size() { return Size; }
  __HW_DEVICE constexpr unsigned num_threads() { return Size; }

  template <class Value>
  __HW_MEMBER Value shfl(Value value, int rank) const {
    return details::shfl(lanes_, value, rank, Size);
  }
  template <class Value>
  __HW_MEMBER Value shfl_up(Value value, unsigned delta) const {
    return details::shfl_up(lanes_, value, delta, Size);
  }
  template <class Value>
  __HW_MEMBER Value shfl_down(Value value, unsigned delta) const {
    return details::shfl_down(lanes_, value, delta, Size);
  }
  template <class Value>
  __HW_MEMBER Value shfl_xor(Value value, unsigned bits) const {
    return details::shfl_xor(lanes_, value, bits, Size);
  }

 private:
  __HW_MEMBER unsigned ranks(unsigned lanes) const { return (lanes & lanes_) >> details::first_lane(Size); }
};

#define __HW_LARGE_TILE(size)                                                  \
  template <>                                                                  \
  class thread_block_tile<size, void> : public details::large_tile<size> {     \
   public:                                                                     \
    template <class Parent>                                                    \
    __HW_MEMBER thread_block_tile(details::partition_of, const Parent& parent) \
        : large_tile(parent, thread_block::thread_rank()) {}                   \
  };

__HW_LARGE_TILE(64)
__HW_LARGE_TILE(128)
__HW_LARGE_TILE(256)
__HW_LARGE_TILE(512)
#undef __HW_LARGE_TILE

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  __HW_MEMBER thread_block_tile(details::partition_of tag, const Parent& parent)
      : thread_block_tile<Size>(tag, parent) {}
};

__HW_DEVICE thread_block this_thread_block() { return thread_block(nullptr); }
__HW_DEVICE thread_block this_thread_block(details::tile_memory& memory) {
  if (thread_block::thread_rank() < 32) memory.arrivals[thread_block::thread_rank()] = 0;
  __syncthreads();
  return thread_block(&memory);
}
__HW_DEVICE thread_block_tile<1> this_thread() { return {details::partition_of(), this_thread_block()}; }
__HW_DEVICE grid_group this_grid() { return {}; }

template <unsigned Size, class Parent>
__HW_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {details::partition_of(), parent};
}

// The parent is a block or a tile, and the size at most 32.
__HW_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return {details::tile_lanes(size), parent.thread_rank() & (size - 1), size};
}

// Where CUDA 11 had the tiles of several warps.
namespace experimental {
template <unsigned ValueBytes = 8, unsigned MaxBlockSize = 1024>
using block_tile_memory = cooperative_groups::block_tile_memory<MaxBlockSize>;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
}  // namespace experimental

template <class Group>
__HW_DEVICE void sync(const Group& group) {
  group.sync();
}
template <class Group>
__HW_DEVICE void synchronize(const Group& group) {
  group.sync();
}

template <class Group>
__HW_DEVICE auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
__HW_DEVICE auto group_size(const Group& group) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
__HW_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}
template <class Group, class Function, class... Arguments>
__HW_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
  decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

#include "cooperative_groups/coalesced_group.h"

// Programs rely on these coming with it.
#include <cfloat>
#include <cstdint>
#include <cstdio>
