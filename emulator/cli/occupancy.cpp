#include "emulator/cli/commands.hpp"
#include "emulator/cli/common/common_flags.hpp"
#include "emulator/cli/common/svg_flag.hpp"
#include "emulator/launch/shapes.hpp"
#include "emulator/report/gpu_text.hpp"
#include "emulator/report/json.hpp"
#include "emulator/report/pictures.hpp"

namespace halfwarp::cli {
namespace {

int execute_occupancy(const Arguments& arguments, Console& console) {
  const SvgFile picture(arguments);
  const Gpu gpu = gpu_from(arguments, arguments.get("gpu"));
  const Constants none;
  BlockNeeds needs{read_dim3(arguments.require("block"), none, "block")};
  if (const auto registers = arguments.get("regs"))
    needs.registers_per_thread = read_count(*registers, none, "registers a thread");
  if (const auto shared = arguments.get("shared")) needs.shared_bytes = read_count(*shared, none, "shared memory");
  const Occupancy occupancy = require_of(gpu, [&](const Gpu& chip) { return occupancy_of(chip, needs); });
  picture.write([&] { return occupancy_svg(gpu, occupancy); });
  console.report([&](const Terminal& terminal) { return occupancy_text(gpu, occupancy, terminal); },
                 [&] { return occupancy_json(gpu, occupancy); });
  return 0;
}

}  // namespace

Command occupancy_command() {
  return {"occupancy",
          "",
          0,
          0,
          "Work out how many blocks an SM holds, and what limits them",
          "halfwarp occupancy --gpu 8800gtx --block 256 --regs 12 --shared 4KB",
          {{"gpu", "NAME|FILE", "a preset or a YAML file (default gt200)"},
           kSetFlag,
           {"block", "X[,Y[,Z]]", "threads in a block"},
           {"regs", "N", "registers a thread (default 0)"},
           {"shared", "BYTES", "a block's whole use of shared memory (default 0)"},
           kSvgFlag},
          execute_occupancy};
}

}  // namespace halfwarp::cli
