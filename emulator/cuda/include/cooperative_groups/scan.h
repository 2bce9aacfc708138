// cooperative_groups' scans, over a coalesced group or a tile of up to one warp.
#pragma once
#pragma clang system_header

#include "reduce.h"

namespace cooperative_groups {

template <class Group, class Value, class Operator = plus<Value>>
__HW_DEVICE Value inclusive_scan(const Group& group, Value value, Operator combine = {}) {
  return details::prefix(group, value, combine);
}

template <class Group, class Value, class Operator = plus<Value>>
__HW_DEVICE Value exclusive_scan(const Group& group, Value value, Operator combine = {}) {
  const Value earlier = group.shfl_up(details::prefix(group, value, combine), 1);
  return group.thread_rank() == 0 ? Value() : earlier;
}

}  // namespace cooperative_groups
