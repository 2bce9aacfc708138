#include "tests/support/recorded_launch.hpp"

#include <boost/crc.hpp>
#include <cmath>

#include "emulator/compile/compile.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "emulator/toolchain/process.hpp"
#include "isa/ptx/architecture.hpp"
#include "isa/ptx/ptx.hpp"

namespace halfwarp::testing {
namespace {

/// The inputs that the card was given: a linear congruential stream, seeded by the argument's name.
Array input_for(const Json& argument) {
  Array array(find_type(argument["type"].get<std::string>()).value_or(Type::none),
              {argument["count"].get<std::uint64_t>()});
  if (argument["fill"] == "zeros") return array;
  const std::string name = argument["name"];
  boost::crc_32_type crc;
  crc.process_bytes(name.data(), name.size());
  std::uint64_t state = crc.checksum();
  const double low = argument["low"];
  const double high = argument["high"];
  const bool is_whole = argument["fill"] == "integers";
  for (std::uint64_t i = 0; i < array.size(); ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const std::uint64_t draw = state >> 32U;
    const double value = low + (is_whole ? static_cast<double>(draw % static_cast<std::uint64_t>(high - low + 1))
                                         : (high - low) * static_cast<double>(draw) / 0x1p32);
    array.set_bits(i, encode(Number::of_real(value), array.type()).value_or(0));
  }
  return array;
}

Dim3 dimensions(const Json& lengths) {
  const auto along = [&](std::size_t axis) { return axis < lengths.size() ? lengths[axis].get<unsigned>() : 1; };
  return {along(0), along(1), along(2)};
}

bool is_as_recorded(const Array& got, const Json& expected, double tolerance) {
  if (expected.contains("sha256")) {
    const TemporaryFolder scratch;
    const std::string path = scratch.path("out");
    write_file(path, std::string(reinterpret_cast<const char*>(got.bytes().data()), got.bytes().size()));
    return run_process({find_program("cmake").value_or(""), "-E", "sha256sum", path}, scratch.path("log"))
        .output.starts_with(expected["sha256"].get<std::string>());
  }
  const std::vector<double> samples = expected["samples"];
  double largest = expected.value("largest", 0.0);
  for (const double sample : samples) largest = std::max(largest, std::abs(sample));
  std::size_t close = 0;
  while (close < samples.size() &&
         std::abs(got.at(close * expected["step"].get<std::size_t>()).real - samples[close]) <= tolerance * largest)
    ++close;
  return close == samples.size();
}

}  // namespace

Program recorded_source(const std::string& folder, const Json& entry) {
  const std::string path = "tests/data/" + folder + '/' + entry["source"].get<std::string>();
  return ptx::read(SourceFile::from_text(path, compile_source(path, {architecture::flag_for(90)}).ptx));
}

Program recorded_ptx(const std::string& folder, const Json& entry) {
  return ptx::read(SourceFile::read("tests/data/" + folder + '/' + stem_of(entry["source"]) + ".ptx"));
}

RecordedLaunch::RecordedLaunch(const Json& entry, const Program& program, const Gpu& gpu, bool optimise)
    : kernel_(program.kernel(entry["kernel"])),
      device_(gpu),
      launch_{&kernel_, dimensions(entry["grid"]), dimensions(entry["block"]), {}, entry.value("shared", 0U)} {
  compile(kernel_, gpu, optimise);
  for (const Json& argument : entry["args"]) {
    const Type type = kernel_.parameters.at(launch_.arguments.size()).type;
    launch_.arguments.push_back(argument.contains("value")
                                    ? encode(Number::of_real(argument["value"]), type).value_or(0)
                                    : device_.add_buffer(argument["name"], input_for(argument)).address);
  }
  device_.link(kernel_);
  for (const Json& symbol : entry.value("symbols", Json::array()))
    device_.variable(symbol["name"])->data = input_for(symbol);
}

std::vector<std::string> RecordedLaunch::wrong_outputs(const Json& entry) {
  std::vector<std::string> wrong;
  if (!entry["card"].contains("outputs")) return wrong;
  for (const Json& argument : entry["args"]) {
    const std::string name = argument["name"];
    if (argument.value("check", false) &&
        !is_as_recorded(device_.buffer(name).data, entry["card"]["outputs"].at(name), argument.value("tolerance", 0.0)))
      wrong.push_back(name);
  }
  return wrong;
}

LaunchResult RecordedLaunch::run(const RunOptions& options, std::optional<unsigned> registers) {
  launch_.registers_per_thread = registers;
  return device_.launch(launch_, options);
}

}  // namespace halfwarp::testing
