#include "emulator/report/page/html_tracks.hpp"

#include <unordered_map>
#include <utility>

namespace halfwarp::json_parts {
namespace {

/// A value that changes with time. Only the changes are kept, each with the cycles since the one before.
class Track {
 public:
  static constexpr std::int64_t kNothing = -1;

  void set(Cycle cycle, std::int64_t value) {
    if (value == (values_.empty() ? kNothing : values_.back())) return;
    steps_.push_back(cycle - std::exchange(last_, cycle));
    values_.push_back(value);
  }

  Json json() const { return {{"from", steps_}, {"value", values_}}; }

 private:
  std::vector<Cycle> steps_;
  std::vector<std::int64_t> values_;
  Cycle last_ = 0;
};

/// Numbers each different value as it first comes.
class ValueTable {
 public:
  std::int64_t place_of(Json value) {
    const auto [known, is_new] =
        places_.try_emplace(value.dump(-1, ' ', false, Json::error_handler_t::replace), values_.size());
    if (is_new) values_.push_back(std::move(value));
    return static_cast<std::int64_t>(known->second);
  }

  const Json& json() const { return values_; }

 private:
  Json values_ = Json::array();
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

Json schedulers_json(const PickLog& picks) {
  Json schedulers = Json::array();
  for (const std::vector<PickSpan>& spans : picks.by_scheduler) {
    ValueTable reasons;
    ValueTable sets;
    Track reason;
    Track active;
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const PickSpan& span = spans[i];
      reason.set(span.cycles.first, reasons.place_of(span.reason.text()));
      active.set(span.cycles.first, span.active ? sets.place_of(lanes_json(*span.active)) : Track::kNothing);
      if (i + 1 < spans.size() && spans[i + 1].cycles.first == span.cycles.end) continue;
      reason.set(span.cycles.end, Track::kNothing);
      active.set(span.cycles.end, Track::kNothing);
    }
    schedulers.push_back(
        {{"reason", reason.json()}, {"reasons", reasons.json()}, {"active", active.json()}, {"sets", sets.json()}});
  }
  return schedulers;
}

Json stack_track_json(const std::vector<RecordedEvent>& events) {
  Track stack;
  for (const RecordedEvent& event : events) {
    if (event.span.state == WarpState::issued) stack.set(event.span.cycles.first, event.stack);
  }
  return stack.json();
}

Json stacks_json(const std::vector<StackPicture>& stacks) {
  Json list = Json::array();
  for (const StackPicture& stack : stacks) {
    Json json = {{"entries", Json::array()}, {"set_aside", Json::array()}};
    for (const ReconvergenceStack::Entry& entry : stack.entries)
      json["entries"].push_back(
          {entry.pc, entry.rejoins_at ? Json(*entry.rejoins_at) : Json(), entry.lanes, entry.may_go_round});
    for (const StackPicture::SetAside& group : stack.set_aside)
      json["set_aside"].push_back({group.pc, name_of(group.reason), group.lanes});
    list.push_back(std::move(json));
  }
  return list;
}

}  // namespace halfwarp::json_parts
