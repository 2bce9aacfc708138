// A launch in device code becomes CUDA's two calls for it, with the kernel's name in place of its address. Before
// version 22, clang writes it as on the host, and dialect/nested_launches.cpp has put it in a function of its own.
//
//   %c = call i32 @__cudaPushCallConfiguration(SHAPE)      ->      %b = call ptr @cudaGetParameterBuffer(i64 64, i64 4)
//   call void @child(i32 %n)                                       store i32 %n, ptr %b
//                                                                  call i32 @cudaLaunchDevice(ptr @name, ptr %b, SHAPE)
#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/errors.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/ir/ir_calls.hpp"
#include "emulator/toolchain/linking/device_symbols.hpp"
#include "emulator/toolchain/rewrites/ir_lines.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"

namespace halfwarp::clang_driver {
namespace {

constexpr std::string_view kConfiguration = "@__cudaPushCallConfiguration(";
constexpr std::string_view kLaunchDevice = "@cudaLaunchDevice(";

/// For -fgpu-rdc, clang adds a hash to static names, which the host's code does not have. It may also leave a variable
/// declared under its plain name.
std::string without_file_hashes(std::string ir) {
  constexpr std::size_t kShortestHash = 8;
  for (const std::string_view mark : {"__static__", "__intern__"}) {
    for (std::size_t at = 0; (at = ir.find(mark, at + 1)) != std::string::npos;) {
      const std::size_t length = ir.find_first_not_of("0123456789abcdef", at + mark.size()) - at;
      if (length < mark.size() + kShortestHash) continue;
      const std::size_t start = ir.find_last_of("@$\"", at);
      const std::size_t stale = ir.find('\n' + ir.substr(start, at - start) + " = external ");
      if (stale != std::string::npos) ir[stale + 1] = ';';
      ir.erase(at, length);
    }
  }
  return ir;
}

class LaunchRewriter {
 public:
  explicit LaunchRewriter(const std::string& ir) : ir_(ir), lines_(split(ir, '\n')) {}

  std::string run() && {
    for (const IrLines function : functions_in(lines_)) {
      for (std::string& line : function) {
        if (mentions(line, kLaunchDevice)) name_kernel_in(line);
      }
      const auto configuration =
          std::ranges::find_if(function, [](const std::string& line) { return mentions(line, kConfiguration); });
      if (configuration != function.end()) queue(*configuration, kernel_call_in(function));
    }
    std::erase_if(
        lines_, [](const std::string& line) { return line.starts_with("declare ") && mentions(line, kLaunchDevice); });
    return join(lines_, "\n") + added_ +
           fmt::format("declare i32 {0}{1}, {1}, %struct.dim3, %struct.dim3, i32, {1})\n", kLaunchDevice,
                       pointer_to("i8"));
  }

 private:
  std::string pointer_to(const std::string& type) const { return has_typed_pointers_ ? type + '*' : "ptr"; }

  std::string size_of(const std::string& type) const {
    return fmt::format("i64 ptrtoint ({1} getelementptr ({0}, {1} null, i32 1) to i64)", type, pointer_to(type));
  }

  void declare(const std::string& result, const std::string& name, const std::string& parameters) {
    if (!mentions(ir_, name + '(') && !mentions(added_, name + '('))
      added_ += fmt::format("declare {} {}({})\n", result, name, parameters);
  }

  /// The text of `source_filename`, in which a backslash is followed by another or by two digits.
  std::string source() const {
    const std::size_t start = ir_.find('"', ir_.find("source_filename")) + 1;
    return replace_all(ir_.substr(start, ir_.find('"', start) - start), "\\\\", "\\5C");
  }

  [[noreturn]] void refuse_pointer() const {
    throw InputError({source()}, "a kernel launches another through a pointer, and halfwarp needs the kernel's name");
  }

  /// A pointer to the kernel's symbol, a space, and this file's name.
  std::string name_of(const std::string& kernel) {
    if (!kernel.starts_with('@')) refuse_pointer();
    const std::string text = replace_all(kernel.substr(1), "\"", "") + ' ' + source() + "\\00";
    const std::size_t length = text.size() - 2 * static_cast<std::size_t>(std::ranges::count(text, '\\'));
    const std::string type = fmt::format("[{} x i8]", length);
    added_ += fmt::format("@__halfwarp_child_{} = private constant {} c\"{}\"\n", ++names_, type, text);
    return fmt::format("{0} bitcast ({1} @__halfwarp_child_{2} to {0})", pointer_to("i8"), pointer_to(type), names_);
  }

  /// The grid and the block go as values, or they would be kept in local memory.
  std::string launching(const std::string& result, std::vector<std::string> arguments, const std::string& place) {
    std::string loads;
    for (const std::size_t at : {2U, 3U}) {
      const PassedValue size = passed_value(arguments.at(at));
      const std::string name = fmt::format("%hw.size{}.{}", names_, at);
      loads += fmt::format("  {} = load {}, {} {}, align 4\n", name, size.structure, size.type, size.value);
      arguments[at] = size.structure + ' ' + name;
    }
    return fmt::format("{}  {} = call i32 {}{}){}", loads, result, kLaunchDevice, join(arguments), place);
  }

  void name_kernel_in(std::string& line) {
    std::vector<std::string> arguments = arguments_of_call(line);
    arguments.at(0) = name_of(passed_value(arguments.at(0)).value);
    line = launching(result_of(line), arguments, debug_place_in(line));
  }

  /// Only the ends of temporaries follow it.
  std::string& kernel_call_in(IrLines function) const {
    for (std::size_t at = function.size() - 1; !mentions(function[at], kConfiguration); --at) {
      const std::string& line = function[at];
      if (!line.starts_with("  call ")) continue;
      const std::string callee = name_at(line, line.find_first_of("@%"));
      if (callee.starts_with('%')) break;
      if (!callee.starts_with("@llvm.") && !mentions(written_name(callee.substr(1)), "::~")) return function[at];
    }
    refuse_pointer();
  }

  std::string storing(const PassedValue& passed, const std::string& layout, std::size_t place) {
    const std::string bytes = pointer_to("i8");
    const std::string field = fmt::format("%hw.field{}", place);
    const std::string address = fmt::format("  {} = getelementptr {}, {} %hw.fields, i32 0, i32 {}\n", field, layout,
                                            pointer_to(layout), 2 * place + 1);
    if (passed.structure.empty())
      return address + fmt::format("  store {} {}, {} {}", passed.type, passed.value, pointer_to(passed.type), field);
    const std::string copy = has_typed_pointers_ ? "@llvm.memcpy.p0i8.p0i8.i64" : "@llvm.memcpy.p0.p0.i64";
    declare("void", copy, fmt::format("{0}, {0}, i64, i1", bytes));
    return address + fmt::format(
                         "  {0}.to = bitcast {1} {0} to {2}\n"
                         "  {0}.from = bitcast {1} {3} to {2}\n"
                         "  call void {4}({2} align {5} {0}.to, {2} align {5} {0}.from, {6}, i1 false)",
                         field, passed.type, bytes, passed.value, copy, passed.alignment, size_of(passed.structure));
  }

  /// Clang's code skips the call unless the configuration gives 0.
  void queue(std::string& configuration, std::string& call) {
    std::vector<PassedValue> arguments;
    std::vector<std::string> fields;  // an empty array of vectors gives the next field its alignment
    for (const std::string& argument : arguments_of_call(call)) {
      const PassedValue& passed = arguments.emplace_back(passed_value(argument));
      fields.push_back(fmt::format("[0 x <{} x i8>]", passed.structure.empty() ? "1" : passed.alignment));
      fields.push_back(passed.structure.empty() ? passed.type : passed.structure);
    }
    const std::string layout = "{ " + join(fields) + " }";
    const std::string bytes = pointer_to("i8");
    const std::string place = debug_place_in(call);
    const std::vector<std::string> shape = arguments_of_call(configuration);
    declare(bytes, "@cudaGetParameterBuffer", "i64, i64");
    configuration = fmt::format(
        "  %hw.buffer = call {0} @cudaGetParameterBuffer(i64 64, {1}){2}\n"
        "  %hw.is_full = icmp eq {0} %hw.buffer, null{2}\n"
        "  {3} = zext i1 %hw.is_full to i32",
        bytes, size_of(layout), place, result_of(configuration));

    const std::string kernel = name_of(name_at(call, call.find('@')));
    call = fmt::format("  %hw.fields = bitcast {} %hw.buffer to {}\n", bytes, pointer_to(layout));
    for (std::size_t i = 0; i < arguments.size(); ++i) call += storing(arguments[i], layout, i) + place + '\n';
    call += fmt::format("  %hw.shared = trunc i64 {} to i32\n", passed_value(shape.at(2)).value) +
            launching("%hw.error",
                      {kernel, bytes + " %hw.buffer", shape.at(0), shape.at(1), "i32 %hw.shared", shape.at(3)}, place);
  }

  const std::string& ir_;
  std::vector<std::string> lines_;
  bool has_typed_pointers_ = mentions(ir_, "%struct.dim3* ");
  std::string added_ = "\n";
  unsigned names_ = 0;
};

}  // namespace

std::string with_child_launches_queued(const std::string& ir) {
  if (mentions(ir, kLaunchDevice)) return LaunchRewriter(without_file_hashes(ir)).run();
  return mentions(ir, kConfiguration) ? LaunchRewriter(ir).run() : ir;
}

}  // namespace halfwarp::clang_driver
