#include "emulator/report/json_parts.hpp"
#include "emulator/tools/debugger/answer_text.hpp"
#include "isa/printer.hpp"

namespace halfwarp::debug {
namespace {

using json_parts::Json;
using json_parts::lanes_json;

Json value_json(std::uint64_t bits, Type type) {
  const Number number = decode(bits, type);
  if (number.is_real) return std::isfinite(number.real) ? Json(number.real) : Json(number.to_string());
  return kSignedTypes.contains(type) ? Json(number.integer) : Json(static_cast<std::uint64_t>(number.integer));
}

/// Gives each kind of view its keys.
class Fields {
 public:
  explicit Fields(const Answer& answer) : answer_(answer), kernel_(answer.kernel()) {}

  Json operator()(const Message& message) const { return {{"message", message.text}}; }
  Json operator()(const Mistake& mistake) const { return json_parts::outcome(mistake.error.get()); }
  Json operator()(const WarpsView& view) const {
    return {{"sm", view.sm}, {"warps", list(view.warps)}, {"picks", list(view.picks)}};
  }
  Json operator()(const RegistersView& view) const { return {{"registers", list(view.registers)}}; }
  Json operator()(const StackView& view) const {
    return {{"paths", list(view.paths)}, {"set_aside", list(view.set_aside)}, {"entries", list(view.entries)}};
  }
  Json operator()(const ReconvergenceStack::Entry& entry) const {
    return code(entry.pc, {{"lanes", lanes_json(entry.lanes)},
                           {"may_go_round", entry.may_go_round},
                           {"rejoins_at", entry.rejoins_at ? code(*entry.rejoins_at) : Json()}});
  }
  Json operator()(const PickEvent& pick) const {
    Json json = json_parts::pick_json({{}, pick.slot, pick.ready, pick.reason, pick.active});
    json["scheduler"] = pick.scheduler;
    return json;
  }
  Json operator()(const WaitingLanes& group) const {
    return code(group.place.from, {{"lanes", lanes_json(group.lanes)}, {"waits_for", name_of(group.reason)}});
  }
  Json operator()(const ScoreboardView& view) const { return {{"pending", list(view.pending)}}; }
  Json operator()(const Listing& listing) const { return {{"file", listing.file}, {"rows", list(listing.rows)}}; }
  Json operator()(const ReconvergenceStack::Path& path) const {
    return code(path.pc, {{"lanes", lanes_json(path.lanes)}});
  }

  Json operator()(const Listing::Row& row) const {
    return {
        {"line", row.line}, {"text", row.text}, {"warps", lanes_json(row.warps)}, {"breakpoint", row.has_breakpoint}};
  }

  Json operator()(const CheckResult& check) const {
    return {{"buffer", check.buffer}, {"elements", check.elements}, {"wrong", check.wrong}};
  }

  Json operator()(const Issue& issue) const { return warp_at(issue.warp, issue.pc, issue.lanes); }

  Json operator()(const Hit& hit) const {
    return {{"breakpoint", hit.number}, {"what", hit.what}, {"issue", (*this)(hit.issue)}};
  }

  Json operator()(const Stop& stop) const {
    Json json = json_parts::outcome(stop.error.get());
    json.update({{"stop", kStopReasonNames.at(static_cast<std::size_t>(stop.reason))},
                 {"issues", list(stop.issues)},
                 {"hits", list(stop.hits)},
                 {"output", stop.output},
                 {"checks", list(stop.checks)}});
    if (stop.next_pc) json["next"] = code(*stop.next_pc);
    return json;
  }

  Json operator()(const Pending& pending) const {
    return {{"register", kernel_.registers[pending.reg].name},
            {"from", code(pending.entry.from_pc)},
            {"ready", pending.entry.ready == kNever ? Json() : Json(pending.entry.ready)},
            {"conflict_cycles", pending.entry.conflict_cycles},
            {"needed", pending.is_needed}};
  }

  Json operator()(const WarpStatus& status) const {
    Json json = warp_at(status.event.warp, status.event.pc, status.lanes);
    json["state"] = status.has_faulted ? "faulted" : name_of(status.event.state);
    json["reason"] = wait_reason(answer_, status);
    if (status.awaited) json["awaited"] = (*this)(*status.awaited);
    if (status.pick) json["pick"] = (*this)(*status.pick);
    if (status.rival) json["rival"] = (*this)(*status.rival);
    if (const auto& barrier = status.barrier) {
      json["barrier"] = {{"id", barrier->id},
                         {"arrived", barrier->arrived},
                         {"expected", barrier->expected},
                         {"missing", lanes_json(barrier->missing)}};
    }
    return json;
  }

  Json operator()(const ValuesView& view) const {
    Json json = {{"name", view.name}, {"type", name_of(view.type)}, {"values", Json::array()}};
    for (const Value& value : view.values)
      json["values"].push_back(value.is_known ? value_json(value.bits, view.type) : Json());
    if (!view.notes.empty()) json["notes"] = view.notes;
    json[view.running ? "running" : "first"] = view.running ? lanes_json(*view.running) : Json(view.first);
    if (view.pending) json["awaited"] = (*this)(*view.pending);
    return json;
  }

  Json operator()(const ArrayView& view) const {
    const Array& array = *view.array;
    Json values = Json::array();
    for (std::uint64_t i = 0; i < array.size(); ++i) values.push_back(value_json(array.bits(i), array.type()));
    return {
        {"name", view.name}, {"type", name_of(array.type())}, {"shape", array.shape()}, {"values", std::move(values)}};
  }

  Json operator()(const BanksView& view) const {
    Json elements = Json::array();
    for (const BanksView::Element& element : view.elements) {
      elements.push_back({{"index", element.index},
                          {"bank", element.word % answer_.gpu().shared.banks},
                          {"value", value_json(element.value.bits, view.type)},
                          {"touched", element.is_touched}});
    }
    return {{"name", view.name}, {"type", name_of(view.type)}, {"elements", std::move(elements)}};
  }

  Json operator()(const AccessView& view) const {
    Json json = code(view.pc, {{"issued", view.cycle}, {"space", name_of(view.access.space)}});
    json.update(view.access.space == Space::shared
                    ? json_parts::banks_fields(answer_.gpu(), view.passes, view.plan)
                    : json_parts::coalesce_fields(answer_.gpu(), view.access, view.transactions));
    return json;
  }

  Json operator()(const ListView& view) const {
    Json json;
    Json& rows = json[view.name] = Json::array();
    for (const std::vector<std::string>& row : view.rows) {
      Json& entry = rows.emplace_back();
      for (std::size_t i = 0; i < row.size(); ++i) entry[view.columns[i]] = row[i];
    }
    return json;
  }

 private:
  template <class Item>
  Json list(const std::vector<Item>& items) const {
    Json json = Json::array();
    for (const Item& item : items) json.push_back((*this)(item));
    return json;
  }

  Json code(unsigned pc, Json json = Json::object()) const {
    json["line"] = kernel_.lines[pc].line;
    json["pc"] = pc;
    json["instruction"] = print_instruction(kernel_, kernel_.code[pc]);
    return json;
  }

  Json warp_at(const WarpId& id, unsigned pc, LaneMask lanes) const {
    return code(
        pc, {{"sm", id.sm}, {"slot", id.slot}, {"block", id.block}, {"warp", id.warp}, {"lanes", lanes_json(lanes)}});
  }

  const Answer& answer_;
  const Kernel& kernel_;
};

}  // namespace

std::string session_json(const Job& job, const std::vector<Answer>& answers, const Error* error) {
  Json commands = Json::array();
  for (const Answer& answer : answers) {
    Json json = {{"command", answer.command},
                 {"status", "ok"},
                 {"launch", answer.moment.launch + 1},
                 {"cycle", answer.moment.cycles == 0 ? Json() : Json(answer.moment.cycles - 1)},
                 {"chosen", {{"block", answer.chosen.block}, {"warp", answer.chosen.warp}}}};
    json.update(std::visit(Fields(answer), answer.view));
    commands.push_back(std::move(json));
  }
  return json_parts::document({{"gpu", job.device().gpu().name}, {"commands", std::move(commands)}}, error);
}

}  // namespace halfwarp::debug
