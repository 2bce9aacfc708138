#include "emulator/toolchain/ir/ir_steps.hpp"

#include <algorithm>

#include "emulator/support/files.hpp"
#include "emulator/toolchain/device_image.hpp"
#include "emulator/toolchain/ir/unrolling.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"
#include "emulator/toolchain/variables/kept_variables.hpp"

namespace halfwarp::clang_driver {

OptimisedIr optimised_ir(Compilation& compilation, const IrCommands& commands) {
  const std::string ir = compilation.path("ir");
  const std::string warnings = compilation.compile(commands.to_ir, ir);
  const std::string as_written = compilation.path("as_written");
  std::string unoptimised = read_file(ir);
  for (const auto rewrite :
       {with_variables_exposed, with_unset_arguments_allowed, with_casts_aligned, with_narrow_casts_widened,
        with_loop_flags_hidden, with_new_allowed_to_fail, with_child_launches_queued})
    unoptimised = rewrite(unoptimised);
  if (std::ranges::count(commands.to_ir, DeviceImage::kRelocatableFlag) != 0)
    unoptimised = with_instantiations_exported(unoptimised);
  write_file(as_written, commands.keeps_variables ? keep_variables(unoptimised).ir : unoptimised);
  compilation.run(commands.ir_to_ir + unrolling_flags() + Words{"-o", ir, as_written});
  if (!commands.keeps_variables) move_arrays_to_registers(compilation, commands.ir_to_ir, ir);
  return {read_file(ir), warnings, commands.keeps_variables ? unoptimised : ""};
}

std::shared_ptr<const SourceVariables> variables_in(const std::string& with_variables) {
  return with_variables.empty() ? nullptr : std::make_shared<SourceVariables>(keep_variables(with_variables).variables);
}

}  // namespace halfwarp::clang_driver
