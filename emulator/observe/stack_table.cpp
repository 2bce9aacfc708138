#include "emulator/observe/stack_table.hpp"

namespace halfwarp {

std::size_t StackTable::add(const WarpId& id, const Warp& warp) {
  Last& last = last_.at(id.slot);
  const ReconvergenceStack& stack = warp.stack;
  // Finding where paths meet takes long, and a step along straight code cannot change that.
  const bool is_as_before = last.block == id.block && last.pc + 1 == stack.pc() && last.lanes == stack.lanes() &&
                            !(*code_)[last.pc].is_jump() && warp.waiting.empty() &&
                            pictures_[last.picture].set_aside.empty();
  if (!is_as_before) {
    StackPicture picture = {stack.entries(flow_), {}};
    picture.entries.front().pc = 0;
    for (const WaitingLanes& group : warp.waiting)
      picture.set_aside.push_back({group.place.from, group.reason, group.lanes});
    const auto [place, is_new] = places_.try_emplace(picture, pictures_.size());
    if (is_new) pictures_.push_back(std::move(picture));
    last.picture = place->second;
  }
  last = {id.block, stack.pc(), stack.lanes(), last.picture};
  return last.picture;
}

}  // namespace halfwarp
