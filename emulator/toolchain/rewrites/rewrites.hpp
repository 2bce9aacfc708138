// Where clang would give a kernel another meaning than NVIDIA's compiler does, these rewrite its text. Each is in the
// file of its subject, which opens with an example.
#pragma once

#include <string>

namespace halfwarp::clang_driver {

// On LLVM's IR, before it is optimised.
std::string with_variables_exposed(const std::string& ir);
std::string with_unset_arguments_allowed(const std::string& ir);
std::string with_casts_aligned(const std::string& ir);
std::string with_narrow_casts_widened(const std::string& ir);
std::string with_loop_flags_hidden(const std::string& ir);
std::string with_instantiations_exported(const std::string& ir);  // only in relocatable code
std::string with_new_allowed_to_fail(const std::string& ir);
std::string with_child_launches_queued(const std::string& ir);

// On the optimised IR.
std::string with_native_casts(std::string ir);
std::string with_shared_products_rounded(const std::string& ir);
std::string with_store_lines_kept(const std::string& ir);

// On the PTX that was made of that IR.
std::string with_required_blocks(std::string ptx, const std::string& ir);

}  // namespace halfwarp::clang_driver
