#include "emulator/tools/sweep/figures.hpp"

#include <algorithm>
#include <cmath>

#include "emulator/report/json_parts.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

void add_names_of_numbers(const json_parts::Json& json, const std::string& prefix, std::vector<std::string>& names) {
  for (const auto& [key, value] : json.items()) {
    if (value.is_object()) add_names_of_numbers(value, prefix + key + '.', names);
    if (value.is_number()) names.push_back(prefix + key);
  }
}

bool describes_the_gpu(const std::string& name) {
  return name.starts_with("roofline.") || name.starts_with("occupancy.resources.") || name == "occupancy.l1_bytes";
}

/// Those of a launch that does nothing for a cycle.
std::vector<std::string> names_measured_on(const Gpu& gpu) {
  const Kernel nothing;
  RunCounts counts;
  counts.cycles = 1;
  std::vector<std::string> names;
  add_names_of_numbers(json_parts::launch_json(summarise(gpu, {&nothing}, {}, counts)), "", names);
  std::erase_if(names, describes_the_gpu);
  return names;
}

/// In the order of the released CSV's columns.
std::vector<std::string> leading_metrics(const std::vector<UnitKind>& units) {
  std::vector<std::string> names = {"cycles", "seconds", "ipc", kExcessPasses, kExcessBytes, "sms_used"};
  names.insert(names.end(), {"bandwidth.useful", "bandwidth.dram"});
  for (const char* name : {"fraction", "blocks_per_sm", "warps_per_sm", "registers_per_thread", "shared_bytes"})
    names.push_back(std::string("occupancy.") + name);
  for (const UnitKind& kind : units) names.push_back("unit_use." + kind.name);
  names.emplace_back("unit_use.memory");
  for (const std::string_view cache : kCacheNames) names.push_back("caches." + std::string(cache) + ".hit_rate");
  for (const Metric& metric : metrics_of(units)) names.push_back(metric.name);
  names.insert(names.end(),
               {"occupancy.achieved", "flops.single", "flops.double", "flops.per_second", "flops.per_byte"});
  return names;
}

/// Enough of them to have every kind of unit. Each comes with one value of one axis, so the axes are tried singly.
std::vector<Gpu> gpus_in(const Points& points) {
  std::vector<Gpu> gpus;
  std::size_t stride = points.size();
  for (const Axis& axis : points.axes()) {
    stride /= axis.values.size();
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
      const bool may_add = i == 0 || axis.kind == Axis::Kind::gpu || axis.kind == Axis::Kind::program ||
                           axis.values[i].starts_with('@') ||
                           (axis.name.starts_with("units.") && i + 1 == axis.values.size());
      if (auto gpu = may_add ? gpu_at(points, i * stride) : std::nullopt) gpus.push_back(std::move(*gpu));
    }
  }
  return gpus;
}

}  // namespace

std::optional<Gpu> gpu_at(const Points& points, std::size_t point) try {
  Constants unused;
  const Request request = points.request(point, unused);
  return gpu_for(request, *request.file);
} catch (const Error&) {
  return std::nullopt;
}

std::vector<std::string> metrics_in(const Points& points) {
  const std::vector<Gpu> gpus = gpus_in(points);
  std::vector<UnitKind> units = Gpu{}.units();
  for (const Gpu& gpu : gpus) {
    for (const UnitKind& kind : gpu.units()) {
      if (find_named(units, kind.name) == nullptr) units.push_back(kind);
    }
  }
  std::vector<std::string> metrics = leading_metrics(units);
  for (const Gpu& gpu : gpus) {
    for (const std::string& name : names_measured_on(gpu)) {
      if (std::ranges::count(metrics, name) == 0) metrics.push_back(name);
    }
  }
  return metrics;
}

std::vector<double> figures_of(const std::vector<std::string>& metrics, const JobResult& result) {
  std::vector<Limit> unbounded;
  unbounded.reserve(metrics.size());
  for (const std::string& metric : metrics) unbounded.push_back({metric, {}});
  measure(unbounded, result.gpu, result.launches);

  const auto over = [](std::uint64_t actual, std::uint64_t ideal) {
    return ideal == 0 ? std::nan("") : ratio(actual, ideal);
  };
  const Counters totals = result.totals();
  std::vector<double> figures;
  figures.reserve(metrics.size());
  for (Limit& each : unbounded) {
    if (each.metric == kExcessPasses) {
      each.value =
          over(totals.shared.total(&SharedCounters::passes), totals.shared.total(&SharedCounters::ideal_passes));
    } else if (each.metric == kExcessBytes) {
      each.value =
          over(totals.global.total(&GlobalCounters::bytes_moved), totals.global.total(&GlobalCounters::bytes_used));
    }
    figures.push_back(each.value);
  }
  return figures;
}

}  // namespace halfwarp
