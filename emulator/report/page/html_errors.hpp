// What went wrong in a run, as the page reads it; web/types.js describes the JSON.
#pragma once

#include "emulator/report/json_parts.hpp"
#include "emulator/report/page/recorded_run.hpp"

namespace halfwarp::json_parts {

/// The status, the error and the label, and all else that a reader must know before trusting the figures.
Json verdict_json(const RecordedRun& run);

/// The warp that ended the launch, or null.
Json fault_json(const RecordedLaunch& recorded);

}  // namespace halfwarp::json_parts
