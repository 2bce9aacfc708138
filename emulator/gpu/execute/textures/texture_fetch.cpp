#include "emulator/gpu/execute/textures/texture_fetch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/gpu/execute/memory_journal.hpp"
#include "emulator/gpu/execute/textures/sampling.hpp"
#include "isa/mnemonic.hpp"
#include "isa/texture_handle.hpp"

namespace halfwarp {
namespace {

/// What a handle stands for in one instruction.
struct Bound {
  std::uint64_t handle = 0;
  const Texture* texture = nullptr;
  Sampler sampler{};
  std::optional<Texture> line{};  // an array of one row, as a 1D fetch sees it
};

std::optional<std::string> mismatch(const Instruction& fetch, const Texture& texture, const Sampler& sampler) {
  const std::size_t dimensions = texture.dimensions();
  if (fetch.sources.size() - 1 != dimensions)
    return fmt::format("it is {}D, but the fetch is {}D", dimensions, fetch.sources.size() - 1);
  if (texture.layout == Texture::Layout::linear && fetch.source_type == Type::f32)
    return "linear memory takes integer coordinates, and float ones need 'memory: array'";
  const bool is_narrow = kSubWordTypes.contains(texture.type);
  if (fetch.type == Type::f32) {
    if (texture.type == Type::f32 || (is_narrow && texture.read != Texture::Read::element)) return std::nullopt;
    return fmt::format("it gives {} integers, not floats", name_of(texture.type));
  }
  if (texture.type == Type::f32 || texture.read == Texture::Read::normalized) return "it gives floats, not integers";
  if (sampler.filter == Filter::linear) return "a linear filter gives floats, not integers";
  return std::nullopt;
}

Bound look_up(GlobalMemory& memory, const Site& site, unsigned lane, std::uint64_t handle) {
  const auto fail = [&](const std::string& cause) { return KernelError(Status::fault, site, lane, cause); };
  const std::uint64_t bits = handle & sampler_bits::kAll;
  Buffer* header = memory.buffer_near(handle);
  if (handle == bits)
    throw fail("no texture is bound here; give it one under 'textures' in a launch file, or bind one");
  if (header != nullptr && header->is_released) throw fail("this texture has been destroyed, or its memory freed");
  if (header != nullptr && !header->texture) {
    throw fail(fmt::format(
        "this fetch needs a texture, but was given buffer '{}'; make one over it under 'textures' in a launch file",
        header->name));
  }
  const std::optional<Sampler> given = sampler_of(bits);
  if (header == nullptr || header->address != handle - bits || !given)
    throw fail(fmt::format("{:#x} is not the handle of a texture", handle));

  const Instruction& fetch = site.instruction();
  const Texture& texture = *header->texture;
  Sampler sampler = bits != 0 ? *given : texture.sampler;
  // Integer coordinates bypass the texture's own sampler.
  if (bits == 0 && fetch.source_type != Type::f32)
    sampler = {.addressing = {Addressing::border, Addressing::border, Addressing::border}};
  std::optional<Texture> line;
  if (fetch.sources.size() == 2 && texture.layout == Texture::Layout::array && texture.height == 1 &&
      texture.depth == 0)
    line.emplace(texture).height = 0;
  if (const auto problem = mismatch(fetch, line ? *line : texture, sampler))
    throw fail(fmt::format("{} cannot read texture '{}': {}", mnemonic_of(fetch), texture.name, *problem));
  if (MemoryJournal* journal = memory.journal) {
    journal->note_use(*header, true);
    journal->note_use(*memory.buffer_near(texture.buffer->address), true);
  }
  return {handle, &texture, sampler, std::move(line)};
}

}  // namespace

const WarpAccess& TextureFetch::run(const Site& site, const DecodedInstruction& decoded, OperandRows rows,
                                    LaneMask lanes) {
  const Instruction& fetch = site.instruction();
  const ConstRow x = rows(decoded.sources[1]);
  const ConstRow y = rows(decoded.sources[2]);
  const ConstRow z = rows(decoded.sources[3]);
  const unsigned most_taps = 1U << (fetch.sources.size() - 1);
  unsigned width = 0;
  unsigned taps = 0;
  Bound bound;
  for (const unsigned lane : Members(lanes)) {
    const auto handle = read_lane<std::uint64_t>(rows(decoded.sources[0]), lane);
    if (bound.texture == nullptr || handle != bound.handle) {
      bound = look_up(memory_, site, lane, handle);
      width = std::max(width, bound.texture->texel_bytes());
    }
    const Texture& texture = bound.line ? *bound.line : *bound.texture;
    const Footprint footprint =
        fetch.source_type == Type::f32
            ? footprint_at(texture, bound.sampler, read_lane<float>(x, lane), read_lane<float>(y, lane),
                           read_lane<float>(z, lane))
            : footprint_at_index(texture, bound.sampler, read_lane<std::int32_t>(x, lane),
                                 read_lane<std::int32_t>(y, lane), read_lane<std::int32_t>(z, lane));
    for (unsigned channel = 0; channel < fetch.vector_length; ++channel)
      write_lane(rows.warp_rows + decoded.results[channel], lane,
                 sample(texture, footprint, channel, fetch.type == Type::f32));
    for (unsigned i = 0; i < most_taps; ++i) {
      const Tap& tap = footprint.taps[i];
      taps_[i][lane] =
          i < footprint.count ? static_cast<std::uint32_t>(texture.physical_address_of(tap.x, tap.y)) : taps_[0][lane];
    }
    taps = std::max(taps, footprint.count);
  }
  access_ = {.address = taps_[0],
             .lanes = lanes,
             .width = width,
             .space = Space::texture,
             .taps = std::span(taps_).first(taps)};
  return access_;
}

}  // namespace halfwarp
