// The docs cannot go stale: their reference tables come from the source's own, and each command
// shown in a `console` block is run. With HALFWARP_UPDATE_DOCS set, they are rewritten instead.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/machine/unit_settings.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "isa/mnemonic.hpp"
#include "tests/docs/equivalents.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/pages.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

std::string opcode_rows() {
  std::string text = "| instruction | types | meaning | timing class |\n|---|---|---|---|\n";
  for (const OpcodeInfo& opcode : opcode_table()) {
    std::vector<std::string> classes;
    for (const Type type : opcode.types.empty() ? std::vector{Type::none} : opcode.types.members()) {
      const std::string name(name_of(Instruction{.opcode = opcode.opcode, .type = type}.timing_class()));
      if (std::ranges::count(classes, name) == 0) classes.push_back(name);
    }
    text += fmt::format("| `{}` | {} | {} | {} |\n", syntax_of(opcode), join(names_in(opcode.types), " "),
                        opcode.meaning, join(classes));
  }
  text += "\n| opcode | MODE |\n|---|---|\n";
  for (const OpcodeInfo& opcode : opcode_table()) {
    std::vector<std::string> modes(opcode.modes.begin(), opcode.modes.end());
    if (opcode.opcode == Opcode::red) std::erase(modes, "cas");  // which is read only so as to say why it is refused
    if (!modes.empty()) text += fmt::format("| `{}` | {} |\n", opcode.name, join(modes, " "));
  }

  return text;
}

std::string setting_rows() {
  const Gpu gt200 = gpu_named("gt200");
  const std::string one_class = "instructions.integer.";
  std::string text = "| key | on gt200 | if left out | meaning | values |\n|---|---|---|---|---|\n";
  std::vector<Setting> settings = all_settings();
  std::ranges::move(unit_settings("NAME"), std::back_inserter(settings));
  for (const Setting& setting : settings) {
    const bool is_sample = setting.name.starts_with(one_class);
    if (setting.name.starts_with("instructions.") && !is_sample) continue;
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n",
                        is_sample ? "instructions.CLASS." + setting.name.substr(one_class.size()) : setting.name,
                        is_sample ? "by class" : setting.get(gt200), setting.is_optional ? setting.get(Gpu{}) : "",
                        setting.meaning, setting.values);
  }
  return text;
}

/// The counters, with those that differ only in their kind or cache listed once.
std::vector<Metric> listed_metrics() {
  std::vector<Metric> listed;
  for (Metric metric : all_metrics()) {
    std::vector<std::string> path = split(metric.name, '.');
    if (path.size() == 3 && path[0] != "constant" && path[0] != "texture")
      path[1] = path[0] == "caches" ? "CACHE" : "KIND";
    metric.name = join(path, ".");
    if (path[0] != "local" && find_named(listed, metric.name) == nullptr) listed.push_back(metric);
  }
  return listed;
}

std::string metric_rows() {
  std::string text = "| counter | meaning |\n|---|---|\n";
  for (const Metric& metric : listed_metrics()) text += fmt::format("| `{}` | {} |\n", metric.name, metric.meaning);
  return text;
}

std::string equivalent_rows() {
  std::string text = "| counter | Nsight Compute | GPGPU-Sim |\n|---|---|---|\n";
  for (const Equivalent& row : kEquivalents)
    text += fmt::format("| `{}` | {} | {} |\n", row.name, row.nsight_compute, row.gpgpu_sim);
  return text;
}

TEST_CASE("every counter has its row of equivalents", "[docs]") {
  CHECK(names_of(kEquivalents) == names_of(listed_metrics()));
}

TEST_CASE("the docs' tables and sample output are current; ./dev docs rewrites them", "[docs]") {
  const Tables tables = {{"<!-- table: opcodes -->", opcode_rows},
                         {"<!-- table: settings -->", setting_rows},
                         {"<!-- table: metrics -->", metric_rows},
                         {"<!-- table: equivalents -->", equivalent_rows}};
  std::vector<std::string> pages = files_in("docs", ".md");
  pages.emplace_back("README.md");
  const DocsCompiler compiler;
  Files pictures;
  for (const std::string& page : pages) {
    const std::string text = refreshed(page, tables, &pictures);
    check_current(page, text);
  }
  for (const auto& [path, picture] : pictures) check_current(path, picture);
}

TEST_CASE("the lessons' commands work, and their output and pictures are current", "[docs][lessons]") {
  const std::string index = read_file("docs/lessons/README.md");
  const DocsCompiler compiler;
  Files pictures;
  for (const std::string& page : files_in("docs/lessons", ".md")) {
    const std::string text = refreshed(page, {}, &pictures);
    check_current(page, text);
    CAPTURE(page);
    CHECK(!contains(text, "\nerror: "));
    CHECK(!contains(text, "\nwarning: "));
    if (stem_of(page) != "README") CHECK(contains(index, "(" + stem_of(page) + ".md)"));
  }
  for (const auto& [path, picture] : pictures) check_current(path, picture);
  for (const std::string& path : files_in("docs/lessons", ".svg")) {
    INFO("no command draws " << path);
    CHECK(pictures.contains(path));
  }
}

TEST_CASE("every link from the docs to a file leads to one", "[docs]") {
  std::vector<std::string> pages = files_in("docs", ".md");
  std::ranges::move(files_in("docs/lessons", ".md"), std::back_inserter(pages));
  pages.emplace_back("README.md");
  unsigned links = 0;
  for (const std::string& page : pages) {
    std::string text;
    bool is_code = false;
    for (const std::string& line : SourceFile::read(page).lines) {
      if (line.starts_with("```")) is_code = !is_code;
      if (!is_code) text += line + '\n';
    }
    for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      if (target.empty() || target.starts_with("http")) continue;
      CAPTURE(page, target);
      CHECK(std::filesystem::exists(path_beside(page, target)));
      ++links;
    }
  }
  CHECK(links > 100);
}

}  // namespace
}  // namespace halfwarp::testing
