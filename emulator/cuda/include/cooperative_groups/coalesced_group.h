// A part of cooperative_groups.h: groups of any lanes of one warp, and the partitions that make them.
#pragma once
#pragma clang system_header

namespace cooperative_groups {

class coalesced_group : public details::lane_part<coalesced_group> {
 public:
  __HW_MEMBER explicit coalesced_group(unsigned lanes, unsigned index = 0, unsigned count = 1)
      : lane_part(lanes, __popc(lanes & __nvvm_read_ptx_sreg_lanemask_lt()), __popc(lanes), index, count) {}

  template <class Value>
  __HW_MEMBER Value shfl(Value value, unsigned rank) const {
    unsigned later = lanes_;
    for (; rank != 0; --rank) later &= later - 1;
    return details::shfl(lanes_, value, __ffs(later) - 1, 32);
  }
  template <class Value>
  __HW_MEMBER Value shfl_up(Value value, unsigned delta) const {
    return shfl(value, delta <= rank_ ? rank_ - delta : rank_);
  }
  template <class Value>
  __HW_MEMBER Value shfl_down(Value value, unsigned delta) const {
    return shfl(value, delta < size_ - rank_ ? rank_ + delta : rank_);
  }

 private:
  friend lane_part;
  __HW_MEMBER unsigned ranks(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned later = lanes_, rank = 0; later != 0; later &= later - 1, ++rank)
      ranks |= (lanes & later & -later) != 0 ? 1u << rank : 0;
    return ranks;
  }
};

__HW_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

__HW_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  const unsigned index = parent.thread_rank() / size;
  unsigned lanes = 0;
  for (unsigned later = parent.lanes(), rank = 0; later != 0; later &= later - 1, ++rank)
    lanes |= rank / size == index ? later & -later : 0;
  return coalesced_group(lanes, index, (parent.size() + size - 1) / size);
}

// The lanes of a tile or a coalesced group that have the same label. The parts are in the order of their first lanes.
template <class Label>
__HW_DEVICE coalesced_group labeled_partition(const details::lane_group& parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.lanes(), label) & parent.lanes();
  const unsigned first = lanes & -lanes;
  const unsigned firsts = __ballot_sync(parent.lanes(), first == 1u << details::lane()) & parent.lanes();
  return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}
__HW_DEVICE coalesced_group binary_partition(const details::lane_group& parent, bool side) {
  const unsigned chosen = __ballot_sync(parent.lanes(), side);
  const unsigned lanes = (side ? chosen : ~chosen) & parent.lanes();
  const bool is_split = lanes != parent.lanes();
  return coalesced_group(lanes, is_split && side, is_split ? 2 : 1);
}

}  // namespace cooperative_groups
