// How an SM's four resources fill up, a block at a time, and which of them run out first.
#include <fmt/core.h>

#include <algorithm>

#include "emulator/report/gpu_text.hpp"
#include "emulator/report/pictures.hpp"
#include "emulator/report/svg.hpp"

namespace halfwarp {
namespace {

using namespace svg;

constexpr Paint kHeldBlock = {kBlue, Hatch::none, kWhite};
constexpr Paint kRoomForBlock = {kPale, Hatch::none, kGrey};
constexpr Paint kLeftOver = {kOrange, Hatch::rising};

void draw_resource(Picture& picture, const Box& track, const Occupancy::Resource& resource, unsigned held) {
  constexpr double kNarrowestBlock = 4;
  if (resource.per_block == 0) {
    picture.box(track, kRoomForBlock);
    picture.label(track, "not used", 20, kDarkGrey);
    return;
  }
  const double width = track.width * ratio(resource.per_block, resource.capacity);
  const auto blocks = [&](std::uint64_t first, std::uint64_t count) {
    return Box{track.x + static_cast<double>(first) * width, track.y, static_cast<double>(count) * width, track.height};
  };
  picture.box(track, kLeftOver);
  if (width < kNarrowestBlock) {
    picture.box(blocks(0, resource.blocks()), kRoomForBlock);
    picture.box(blocks(0, held), {kBlue}, {{"block", "all"}});
    return;
  }
  for (std::uint64_t i = held; i < resource.blocks(); ++i) picture.box(blocks(i, 1), kRoomForBlock);
  for (unsigned i = 0; i < held; ++i) {
    picture.box(blocks(i, 1), kHeldBlock, {{"block", std::to_string(i + 1)}});
    picture.label(blocks(i, 1), std::to_string(i + 1), 20, kWhite);
  }
}

}  // namespace

std::string occupancy_svg(const Gpu& gpu, const Occupancy& occupancy) {
  constexpr std::array<std::string_view, kLimiterNames.size()> kTitles = {"block slots", "warp slots", "registers",
                                                                          "shared bytes"};
  constexpr double kPitch = 112;
  Picture picture(occupancy_title(gpu, occupancy), occupancy_verdict(occupancy));
  Box track = {200, kBodyTop + 44, 860, 60};
  for (std::size_t i = 0; i < kTitles.size(); ++i, track.y += kPitch) {
    const Occupancy::Resource& resource = occupancy.resources.at(i);
    const bool is_limit = is_limited_by(occupancy, i);
    const double middle = track.centre().y;
    picture.begin_group({{"resource", std::string(kLimiterNames.at(i))}, {"limits", is_limit ? "true" : "false"}});
    picture.text({track.x - 16, middle}, kTitles.at(i), {22, Anchor::end, true});
    picture.text({track.x, track.y - 18},
                 fmt::format("An SM has {}, and a block takes {}.", with_commas(resource.capacity),
                             with_commas(resource.per_block)),
                 {.colour = kDarkGrey});
    if (is_limit) picture.box(track.inset(-4), {kVermilion});
    draw_resource(picture, track, resource, occupancy.blocks_per_sm);
    picture.text({track.right() + 16, middle - (is_limit ? 14 : 0)},
                 resource.per_block == 0 ? "any number" : "room for " + with_commas(resource.blocks()),
                 {.size = 22, .room = kSlideWidth - kMargin - track.right() - 16});
    if (is_limit) picture.text({track.right() + 16, middle + 14}, "← limit", {22, Anchor::start, true, kVermilion});
    picture.end_group();
  }
  return picture.finish(track.y - kPitch + track.height + 12,
                        {{kHeldBlock, "a block that the SM holds"},
                         {kRoomForBlock, "free, but another resource has run out"},
                         {kLeftOver, "too little for a block"}},
                        join(reserved_bytes_notes(gpu, occupancy.needs), "\n"));
}

}  // namespace halfwarp
