#include "emulator/report/json.hpp"

#include <cmath>

#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/timing/schedulers/scheduler_entry.hpp"
#include "emulator/report/gpu_text.hpp"
#include "emulator/report/json_parts.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

using namespace json_parts;

/// JSON has no infinity or NaN, so those are strings.
Json number_json(Number number) {
  if (number.is_real) return std::isfinite(number.real) ? Json(number.real) : Json(number.to_string());
  return number.real < 0 ? Json(number.integer) : Json(static_cast<std::uint64_t>(number.integer));
}

/// What stands between the brackets of a printed buffer's values, laid out as the rest of the document is.
void write_values(const Array& array, const std::function<void(std::string_view)>& write) {
  constexpr std::uint64_t kValuesInPiece = 4096;
  for (std::uint64_t first = 0; first < array.size(); first += kValuesInPiece) {
    Json values = Json::array();
    for (std::uint64_t i = first; i < std::min(array.size(), first + kValuesInPiece); ++i)
      values.push_back(number_json(array.at(i)));
    const std::string list = values.dump();
    std::string piece = first == 0 ? "\n    " : ",\n    ";
    for (const char letter : std::string_view(list).substr(1, list.size() - 2))
      letter == ',' ? piece += ",\n    " : piece += letter;
    write(piece);
  }
  if (array.size() != 0) write("\n   ");
}

Json setting_json(const Setting& setting, const Gpu& gpu) {
  const std::string text = setting.get(gpu);
  if (setting.kind == Setting::Kind::bytes) return parse_size(text).value_or(0);
  return setting.kind == Setting::Kind::word ? Json(text) : Json::parse(text);
}

Json gpu_summary(const Gpu& gpu) {
  const unsigned sms = gpu.sm_count();
  return {{"gpu", gpu.name},
          {"description", gpu.description},
          {"totals",
           {{"clusters", gpu.clusters},
            {"sms", sms},
            {"sps", sms * gpu.sm.sps},
            {"sfus", sms * gpu.sm.sfus},
            {"dpus", sms * gpu.sm.dpus},
            {"banks", gpu.shared.banks},
            {"shared_words", shared_as_set(gpu) / gpu.shared.bank_width},
            {"l1_bytes", gpu.l1.cache.size + gpu.shared.size - shared_as_set(gpu)},
            {"bytes_per_second", gpu.peak_bytes_per_second()}}}};
}

}  // namespace

std::string error_json(const Error& error) { return document(Json::object(), &error); }

/// As JSON values and then as text, a buffer would take many times its size. So the document is made with no values,
/// and they are put in as it is written.
Pieces run_json(const JobResult& result, const std::vector<const Buffer*>& printed,
                const std::optional<CheckReport>& report) {
  Json json = job_json(result);
  std::vector<const Array*> arrays;
  for (const Buffer* buffer : printed) {
    Json& entry = json["buffers"][buffer->name];
    if (entry.is_null()) arrays.push_back(&buffer->data);
    entry = {{"type", name_of(buffer->data.type())}, {"shape", buffer->data.shape()}, {"values", Json::array()}};
  }
  if (report) json["defects"] = defect_list(*report);
  const std::optional<Error> failure = failure_of(result, report);
  return [arrays, text = document(std::move(json), failure ? &*failure : nullptr)](const auto& write) {
    constexpr std::string_view kOpening = "\n   \"values\": [";
    std::string_view rest = text;
    for (const Array* array : arrays) {
      const std::size_t inside = rest.find(kOpening) + kOpening.size();
      write(rest.substr(0, inside));
      write_values(*array, write);
      rest.remove_prefix(inside);
    }
    write(rest);
  };
}

std::string banks_json(const Gpu& gpu, PassCount count, const std::vector<Pass>& plan) {
  return document(banks_fields(gpu, count, plan));
}

std::string coalesce_json(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions) {
  return document(coalesce_fields(gpu, access, transactions));
}

std::string occupancy_json(const Gpu& gpu, const Occupancy& occupancy) {
  Json json = {{"gpu", gpu.name}};
  json.update(occupancy_fields(occupancy));
  const std::optional<Occupancy> launched = with_reserved_bytes(gpu, occupancy.needs);
  json["reserved_bytes"] = gpu.shared.reserved;
  json["with_reserved"] = launched ? occupancy_fields(*launched) : Json();
  return document(std::move(json));
}

std::string schedulers_json(const std::vector<SchedulerEntry>& schedulers) {
  Json list = Json::array();
  for (const SchedulerEntry& entry : schedulers) {
    Json parameters = Json::array();
    for (const Parameter& each : entry.parameters) {
      parameters.push_back({{"key", each.key_under(entry.name)},
                            {"default", each.initial},
                            {"min", each.least},
                            {"max", each.most},
                            {"whole", each.is_whole},
                            {"meaning", each.meaning}});
    }
    list.push_back({{"name", entry.name}, {"summary", entry.summary}, {"parameters", std::move(parameters)}});
  }
  return document({{"schedulers", std::move(list)}});
}

std::string gpu_list_json(const std::vector<Gpu>& gpus) {
  Json list = Json::array();
  for (const Gpu& gpu : gpus) list.push_back(gpu_summary(gpu));
  return document({{"gpus", std::move(list)}});
}

std::string gpu_json(const Gpu& gpu) {
  Json json = gpu_summary(gpu);
  for (const Setting& setting : settings_of(gpu))
    at_dotted_path(json["settings"], setting.name) = setting_json(setting, gpu);
  for (const Setting& setting : settings_of(gpu)) {
    json["keys"].push_back({{"key", setting.name},
                            {"value", setting.get(gpu)},
                            {"values", setting.values},
                            {"choices", setting.choices},
                            {"meaning", setting.meaning}});
  }
  return document(std::move(json));
}

std::string gpu_diff_json(const Gpu& first, const Gpu& second) {
  Json differences = Json::object();
  for (const Setting& setting : settings_of(first, second)) {
    if (setting.get(first) != setting.get(second))
      differences[setting.name] = Json::array({setting_json(setting, first), setting_json(setting, second)});
  }
  return document(
      {{"gpus", Json::array({gpu_summary(first), gpu_summary(second)})}, {"differences", std::move(differences)}});
}

}  // namespace halfwarp
