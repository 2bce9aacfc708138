// A recording and its accesses as the page reads them; web/types.js describes the JSON.
#pragma once

#include "emulator/observe/recording.hpp"
#include "emulator/report/json_parts.hpp"

namespace halfwarp::json_parts {

/// Most accesses differ only in where they begin, so each is a base address and one of a few shapes.
class AccessTable {
 public:
  /// Both must outlive it.
  AccessTable(const Gpu& gpu, const Launch& launch) : gpu_(gpu), launch_(launch) {}

  /// Returns its index.
  std::size_t add(const WarpAccess& access);

  /// Returns the index, and who made it.
  Json add(const SeenAccess& seen);

  std::size_t size() const { return accesses_.size(); }
  void move_into(Json& view);

 private:
  using SharedKey = std::tuple<LaneOffsets, LaneMask, unsigned, std::array<bool, 6>>;

  /// Each returns its base, and the place of its shape.
  Json describe(const WarpAccess& access);
  Json describe_shared(const WarpAccess& access);

  const Gpu& gpu_;
  const Launch& launch_;
  Json accesses_ = Json::array();
  Json shapes_ = Json::array();
  std::map<std::string, std::size_t> shape_by_text_;
  std::map<SharedKey, Json> shared_;
};

Json recording_json(const Recording& recording, AccessTable& accesses);

}  // namespace halfwarp::json_parts
