// The schedulers' picks and the warps' reconvergence stacks, as the page reads them; web/types.js describes the JSON.
#pragma once

#include "emulator/observe/recording.hpp"
#include "emulator/report/json_parts.hpp"

namespace halfwarp::json_parts {

/// For each scheduler, what it picked and why, and its active set. Each different value is in the page once.
Json schedulers_json(const PickLog& picks);

/// The stack of each of these issues, as a place in `stacks_json`.
Json stack_track_json(const std::vector<RecordedEvent>& events);
Json stacks_json(const std::vector<StackPicture>& stacks);

}  // namespace halfwarp::json_parts
