#include "emulator/toolchain/linking/device_linker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/linking/device_symbols.hpp"
#include "isa/ptx/module_index.hpp"

namespace halfwarp {
namespace {

using Linkage = DeviceSymbol::Linkage;

struct Definition {
  const DeviceImage* image;
  DeviceSymbol symbol;
  std::string linked_name;
};

bool is_part_of_symbol(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$'; }

std::string with_symbols_renamed(std::string_view line, const LinkedCode::Renaming& renaming) {
  std::string result;
  for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
    for (end = at + 1; is_part_of_symbol(line[at]) && end < line.size() && is_part_of_symbol(line[end]);) ++end;
    const bool is_ptxs_own = result.ends_with('.') || result.ends_with('%') || line.substr(end).starts_with('.');
    const std::string word(line.substr(at, end - at));
    const auto renamed = is_ptxs_own ? renaming.end() : renaming.find(word);
    result += renamed != renaming.end() ? renamed->second : word;
  }
  return result;
}

/// Each file numbers its sources from 1, in `.file 1`, `.loc 1` and `inlined_at 1`. `most` keeps the highest so far.
std::string with_sources_renumbered(std::string line, std::uint64_t earlier, std::uint64_t& most) {
  for (const std::string_view word : {".file", ".loc", " inlined_at"}) {
    if (word.starts_with('.') && !trim(line).starts_with(word)) continue;
    const std::size_t found = line.find(word);
    const std::size_t start = found == std::string::npos ? found : line.find_first_not_of(" \t", found + word.size());
    if (start == std::string::npos) continue;
    const std::size_t length = line.find_first_not_of("0123456789", start) - start;
    const auto number = parse_size(line.substr(start, length));
    if (!number) continue;
    line.replace(start, length, std::to_string(earlier + *number));
    most = std::max(most, earlier + *number);
  }
  return line;
}

class DeviceLinker {
 public:
  explicit DeviceLinker(const std::vector<const DeviceImage*>& images) : images_(images) {
    for (const DeviceImage* image : images) symbols_.push_back(symbols_in(image->compiled.ptx));
  }

  LinkedCode run() && {
    // What other files can name comes first, so that it keeps its name.
    for (const Linkage linkage : {Linkage::strong, Linkage::weak, Linkage::imported, Linkage::local}) {
      for (std::size_t file = 0; file < images_.size(); ++file) {
        for (const DeviceSymbol& symbol : symbols_[file]) {
          if (symbol.linkage == linkage) declare(file, symbol);
        }
      }
    }
    for (std::size_t file = 0; file < images_.size(); ++file) append(file);
    return std::move(linked_);
  }

 private:
  void declare(std::size_t file, const DeviceSymbol& symbol) {
    // The reader takes many declarations of one function, but not of one variable.
    const bool keeps_name = taken_.insert(symbol.name).second ||
                            (symbol.linkage == Linkage::imported && symbol.kind == DeviceSymbol::Kind::function);
    const std::string name = keeps_name ? symbol.name : fmt::format("{}{}{}", symbol.name, ptx::kLinkedMark, file);
    declared_names_[&symbol] = name;
    if (symbol.is_exported()) exports_[symbol.name].push_back({images_[file], symbol, name});
  }

  /// The name that a file's uses of the symbol get.
  std::string meaning_of(const DeviceSymbol& symbol, const DeviceImage& user) const {
    const bool is_one_for_all = symbol.linkage == Linkage::weak && symbol.kind == DeviceSymbol::Kind::variable;
    const auto found = exports_.find(symbol.name);
    if (found == exports_.end() || (symbol.linkage != Linkage::imported && !is_one_for_all))
      return declared_names_.at(&symbol);
    const std::vector<Definition>& definitions = found->second;
    const Definition& first = definitions.front();
    if (definitions.size() > 1 && definitions[1].symbol.linkage == Linkage::strong) {
      throw InputError({user.source},
                       fmt::format("its device code uses '{}', which both {} and {} define", written_name(symbol.name),
                                   first.image->source, definitions[1].image->source));
    }
    if (first.symbol.space != symbol.space) {
      throw InputError({user.source}, fmt::format("it declares '{}' in another kind of memory than {} does",
                                                  written_name(symbol.name), first.image->source));
    }
    return first.linked_name;
  }

  void append(std::size_t file) {
    const CompiledSource& own = images_[file]->compiled;
    LinkedCode::Renaming& renaming = linked_.renamings.emplace_back();
    std::map<std::size_t, LinkedCode::Renaming> unused;  // by line, the declarations that another file's replace
    // Each file calls its own copy of an inline function, but all must agree on its address.
    LinkedCode::Renaming addresses;
    for (const DeviceSymbol& symbol : symbols_[file]) {
      const std::string meant = meaning_of(symbol, *images_[file]);
      if (meant != symbol.name) renaming[symbol.name] = meant;
      addresses[symbol.name] = symbol.linkage == Linkage::weak ? exports_.at(symbol.name).front().linked_name : meant;
      if (meant != declared_names_.at(&symbol)) unused[symbol.line][symbol.name] = declared_names_.at(&symbol);
      if (symbol.kind == DeviceSymbol::Kind::kernel && own.parameters.contains(symbol.name))
        linked_.compiled.parameters[meant] = own.parameters.at(symbol.name);
    }
    const std::uint64_t earlier_sources = sources_;
    std::string_view text = own.ptx;
    for (std::size_t number = 0; !text.empty(); ++number) {
      std::string line = with_sources_renumbered(std::string(take_line(text)), earlier_sources, sources_);
      const bool takes_address =
          trim(line).starts_with("mov.") || (line.starts_with('.') && line.find('=') != std::string::npos);
      const LinkedCode::Renaming& usual = takes_address ? addresses : renaming;
      if (!trim(line).starts_with(".file"))
        line = with_symbols_renamed(line, unused.contains(number) ? unused.at(number) : usual);
      linked_.compiled.ptx += line + '\n';
    }
  }

  const std::vector<const DeviceImage*>& images_;
  std::vector<std::vector<DeviceSymbol>> symbols_;
  std::set<std::string> taken_;
  std::map<const DeviceSymbol*, std::string> declared_names_;
  std::map<std::string, std::vector<Definition>> exports_;  // the strong ones first
  std::uint64_t sources_ = 0;
  LinkedCode linked_;
};

}  // namespace

std::vector<std::size_t> linked_with(const std::vector<const DeviceImage*>& images, std::size_t first) {
  if (images.size() == 1) return {first};
  std::vector<std::set<std::string>> imports(images.size());
  std::vector<std::set<std::string>> exports(images.size());
  for (std::size_t file = 0; file < images.size(); ++file) {
    for (const DeviceSymbol& symbol : symbols_in(images[file]->compiled.ptx)) {
      if (symbol.linkage != Linkage::local) (symbol.is_exported() ? exports : imports)[file].insert(symbol.name);
    }
  }
  const auto needs = [&](std::size_t user, std::size_t other) {
    return (images[user]->is_relocatable() && images[other]->is_relocatable()) ||
           std::ranges::any_of(imports[user], [&](const std::string& name) { return exports[other].contains(name); });
  };
  std::vector<std::size_t> group = {first};
  for (std::size_t done = 0; done < group.size(); ++done) {
    for (std::size_t file = 0; file < images.size(); ++file) {
      if (std::ranges::count(group, file) == 0 && (needs(group[done], file) || needs(file, group[done])))
        group.push_back(file);
    }
  }
  std::ranges::sort(group);
  return group;
}

LinkedCode link_device_code(const std::vector<const DeviceImage*>& images) {
  return images.size() == 1 ? LinkedCode{images.front()->compiled, {{}}} : DeviceLinker(images).run();
}

}  // namespace halfwarp
