#include <climits>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/point_flags.hpp"
#include "emulator/cli/sweep_outputs.hpp"
#include "emulator/support/interrupts.hpp"

namespace halfwarp::cli {
namespace {

int execute_merge(const Arguments& arguments, Console& console) {
  std::vector<SweepFile> files;
  files.reserve(arguments.operands.size());
  for (const std::string& path : arguments.operands) files.push_back({path, read_sweep(path)});
  const SweepResults results = merge(std::move(files));
  stop_if_interrupted();
  SweepOutputs(arguments, results, console).finish();
  const std::optional<Error> failure = results.failure();
  return failure ? console.fail(*failure) : 0;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "FILE.json...",
          1,
          UINT_MAX,
          "Join the shards of a sweep, or write a stored sweep in another form",
          "halfwarp merge shard1.json shard2.json --csv all.csv --html all.html",
          {kCsvFlag, kPlotFlag, kColumnsFlag, kSvgFlag, kAlongFlag},
          execute_merge};
}

}  // namespace halfwarp::cli
