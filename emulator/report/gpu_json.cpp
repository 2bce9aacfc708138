#include "emulator/report/gpu_json.hpp"

#include "emulator/report/gpu_text.hpp"
#include "emulator/report/json.hpp"
#include "emulator/report/json_parts.hpp"

namespace halfwarp {

std::string occupancy_with_limiters_json(const Gpu& gpu, const Occupancy& occupancy) {
  json_parts::Json json = json_parts::Json::parse(occupancy_json(gpu, occupancy));
  json["limiters"] = limiter_names(occupancy);
  if (const auto launched = with_reserved_bytes(gpu, occupancy.needs))
    json["with_reserved"]["limiters"] = limiter_names(*launched);
  return json_parts::document(std::move(json));
}

}  // namespace halfwarp
