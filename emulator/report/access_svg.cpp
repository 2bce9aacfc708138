// One warp's access: lanes wired to banks and then served pass by pass, or transactions in their segments.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "emulator/report/access_text.hpp"
#include "emulator/report/pictures.hpp"
#include "emulator/report/svg.hpp"

namespace halfwarp {
namespace {

using namespace svg;

constexpr Paint kHeading = {kPale, Hatch::none, kGrey};
constexpr double kLanesTop = kBodyTop + 32;

/// Equal cells, side by side.
struct Columns {
  double left;
  double pitch;

  Box at(double index, double top, double height, double cells = 1) const {
    return {left + index * pitch, top, cells * pitch, height};
  }
};

std::string lanes_label(LaneMask lanes) {
  return count(lanes) == 1 ? std::to_string(lowest(lanes)) : fmt::format("×{}", count(lanes));
}

double row_height(double room, std::size_t rows) {
  return std::clamp(room / static_cast<double>(std::max<std::size_t>(rows, 1)), 19.0, 52.0);
}

Font row_font(double height, Anchor anchor) { return {.size = std::min(20.0, height - 3), .anchor = anchor}; }

/// The index that each lane asks for, over that lane. If they are too long to stand in one row, they take two.
void draw_indices(Picture& picture, const WarpAccess& access, LaneMask drawn, Columns lanes) {
  const IndexedArray array = array_of(access);
  const auto index_of = [&](unsigned lane) { return std::to_string(array.index_of(access.address[lane])); };
  double ems = 1;
  for (const unsigned lane : Members(drawn)) ems = std::max(ems, text_width(index_of(lane), 1));
  const bool is_staggered = (lanes.pitch - 4) / ems < 14;
  const double size =
      std::min(is_staggered ? 16.0 : 20.0, std::floor((lanes.pitch * (is_staggered ? 2 : 1) - 4) / ems));
  picture.begin_group({{"part", "indices"}});
  for (const unsigned lane : Members(drawn)) {
    picture.text({lanes.at(lane, 0, 0).centre().x, kLanesTop - (is_staggered && lane % 2 == 0 ? 30 : 14)},
                 index_of(lane), {size, Anchor::middle, true, kBlue});
  }
  picture.end_group();
}

/// The lanes, the banks and a wire for each word that is wanted. Returns where they end.
/// Only the first group is drawn: wires of lanes that go at different times would look like conflicts.
double draw_wiring(Picture& picture, const Gpu& gpu, const WarpAccess& access, const std::vector<Pass>& plan,
                   Columns banks) {
  constexpr double kHeight = 32;
  constexpr double kBanksTop = kLanesTop + 140;
  const std::uint64_t group = (plan.empty() ? UINT64_MAX : plan.front().group) & low_bits(gpu.warp_size);
  const double pitch = banks.pitch * gpu.shared.banks / count(group);
  const Columns lanes = {banks.left - pitch * lowest(group), pitch};
  for (const Pass& pass : plan) {
    if (pass.group != plan.front().group) break;
    for (const WordRequest& request : pass.served) {
      picture.line({lanes.at(request.lane, 0, 0).centre().x, kLanesTop + kHeight},
                   {banks.at(request.bank, 0, 0).centre().x, kBanksTop},
                   {pass.is_excess ? kVermilion : kGreen, 2, pass.is_excess});
    }
  }
  picture.text({banks.left - 12, kLanesTop - 14}, "index", row_font(kHeight, Anchor::end));
  draw_indices(picture, access, static_cast<LaneMask>(group) & access.lanes, lanes);
  picture.text({banks.left - 12, kLanesTop + kHeight / 2}, "lane", row_font(kHeight, Anchor::end));
  for (const unsigned lane : Members(group)) {
    const Box box = lanes.at(lane, kLanesTop, kHeight).inset(1);
    const bool is_active = (access.lanes & bit(lane)) != 0;
    if (is_active) picture.box(box, kHeading);
    picture.label(box, is_active ? std::to_string(lane) : "-", 18);
  }
  picture.text({banks.left - 12, kBanksTop + kHeight / 2}, "bank", row_font(kHeight, Anchor::end));
  for (unsigned bank = 0; bank < gpu.shared.banks; ++bank) {
    const Box box = banks.at(bank, kBanksTop, kHeight).inset(1);
    picture.box(box, {kDarkGrey}, {{"heading", std::to_string(bank)}});
    picture.label(box, std::to_string(bank), 18, kWhite);
  }
  return kBanksTop + kHeight + 6;
}

std::string index_label(const WarpAccess& access, unsigned lane) {
  return fmt::format("[{}]", array_of(access).index_of(access.address[lane]));
}

bool has_room_for_indices(const WarpAccess& access, double width, double height) {
  bool has_room = height >= 40;
  for (const unsigned lane : Members(access.lanes))
    has_room = has_room && text_width(index_label(access, lane), 13) <= width - 4;
  return has_room;
}

void draw_pass(Picture& picture, const Gpu& gpu, const WarpAccess& access, const Pass& pass, Columns banks,
               const Box& row) {
  picture.box({row.x, row.y + 1, row.width, row.height - 2}, {kPale});
  const std::vector<LaneMask> served = lanes_by_bank(gpu, pass);
  const bool has_index = has_room_for_indices(access, banks.pitch, row.height);
  for (unsigned bank = 0; bank < served.size(); ++bank) {
    const Box cell = banks.at(bank, row.y, row.height);
    if (bank != 0) picture.line({cell.x, cell.y}, {cell.x, cell.bottom()}, {kWhite, 2});
    if (served[bank] == 0) continue;
    picture.box(cell.inset(1), {pass.is_excess ? kVermilion : kGreen},
                {{"bank", std::to_string(bank)}, {"lanes", format_ranges(served[bank])}});
    const Box lower_half = {cell.x + 2, cell.centre().y, cell.width - 4, cell.height / 2 - 2};
    if (has_index) picture.label(lower_half, index_label(access, lowest(served[bank])), 16);
    picture.label(has_index ? Box{cell.x, cell.y + 2, cell.width, cell.height / 2} : cell, lanes_label(served[bank]));
  }
  if (!pass.is_excess) return;
  if (pass.served.empty()) picture.label(row, "extra pass of a 16-byte access", 18);
  picture.text({row.right() + 12, row.centre().y}, pass.served.empty() ? "extra" : "conflict",
               row_font(row.height, Anchor::start));
}

void draw_transaction(Picture& picture, const WarpAccess& access, const Transaction& transaction, unsigned segment,
                      Columns bytes, const Box& row) {
  const auto place = [&](std::uint64_t address, unsigned size) {
    return bytes.at(static_cast<double>(address % segment), row.y + 2, row.height - 4, size);
  };
  Font font = row_font(row.height, Anchor::end);
  font.room = row.x - 12 - kMargin;
  picture.text({row.x - 12, row.centre().y}, fmt::format("{} B at {}", transaction.bytes, transaction.address), font);
  picture.box(place(0, segment), {kPale});
  picture.box(place(transaction.address, transaction.bytes), {kOrange, Hatch::rising},
              {{"address", std::to_string(transaction.address)}, {"bytes", std::to_string(transaction.bytes)}});
  std::map<std::uint64_t, LaneMask> lanes_at;
  for (const unsigned lane : Members(transaction.lanes)) lanes_at[access.address[lane]] |= LaneMask{1} << lane;
  for (const auto& [address, lanes] : lanes_at) {
    const Box element = place(address, access.width);
    picture.box(element, {kBlue, Hatch::none, element.width > 4 ? kWhite : ""},
                {{"used", std::to_string(address)}, {"lanes", format_ranges(lanes)}});
    picture.label(element, lanes_label(lanes), 18, kWhite);
  }
  font.anchor = Anchor::start;
  font.room = kSlideWidth - row.right() - 24;
  picture.text({row.right() + 12, row.centre().y}, format_ranges(transaction.lanes), font);
}

}  // namespace

std::string banks_svg(const Gpu& gpu, const WarpAccess& access, PassCount count, const std::vector<Pass>& plan) {
  constexpr double kSide = 124;
  constexpr double kNarrowestBank = 28;
  const double grid_width = std::max(kSlideWidth - 2 * kSide, kNarrowestBank * gpu.shared.banks);
  const Columns banks = {kSide, grid_width / gpu.shared.banks};
  Picture picture(access_title(gpu, access), banks_verdict(gpu, count, plan), grid_width + 2 * kSide);

  double y = draw_wiring(picture, gpu, access, plan, banks);
  const double height = row_height(300, plan.size());
  for (std::size_t i = 0; i < plan.size(); ++i, y += height) {
    if (i != 0 && plan[i].group != plan[i - 1].group) y += 10;
    picture.begin_group({{"pass", std::to_string(i + 1)}});
    picture.text({kSide - 12, y + height / 2}, fmt::format("pass {}", i + 1), row_font(height, Anchor::end));
    draw_pass(picture, gpu, access, plan[i], banks, {kSide, y, grid_width, height});
    picture.end_group();
  }
  std::string note = "A cell is the lane that the bank serves, or ×N for N lanes.";
  if (has_room_for_indices(access, banks.pitch, height)) note += " Its index is in [ ].";
  if (!plan.empty() && plan.front().group != plan.back().group)
    note += fmt::format(" Lanes go {} at a time; the wires show the first group.", halfwarp::count(plan.front().group));
  return picture.finish(y,
                        {{{kGreen}, "served at once (solid wire)"},
                         {{kVermilion}, "delayed by a conflict (dashed wire)"},
                         {{kPale}, "idle bank"}},
                        note);
}

std::string coalesce_svg(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions) {
  constexpr double kLeft = 220;
  constexpr double kWidth = 896;
  constexpr double kTop = kBodyTop + 56;
  const unsigned segment = gpu.memory.largest_transaction;
  const Columns bytes = {kLeft, kWidth / segment};
  const double height = row_height(460, transactions.size());
  Picture picture(access_title(gpu, access), coalesce_verdict(access, transactions));

  picture.text({kLeft - 12, kBodyTop + 10}, "transaction", {.anchor = Anchor::end, .is_bold = true});
  picture.text({kLeft + kWidth / 2, kBodyTop + 10}, fmt::format("byte in its {}-byte segment", segment),
               {.anchor = Anchor::middle, .is_bold = true});
  picture.text({kLeft + kWidth + 12, kBodyTop + 10}, "lanes", {.is_bold = true});
  double y = kTop;
  for (const Transaction& transaction : transactions) {
    picture.begin_group({{"part", "transaction"}});
    draw_transaction(picture, access, transaction, segment, bytes, {kLeft, y, kWidth, height});
    picture.end_group();
    y += height;
  }
  for (unsigned byte = 0; byte <= segment; byte += std::max(1U, segment / 4)) {
    const double x = bytes.at(byte, 0, 0).x;
    picture.line({x, kTop - 6}, {x, y}, {kDarkGrey});
    picture.text({x, kTop - 18}, std::to_string(byte), {.anchor = Anchor::middle, .colour = kDarkGrey});
  }
  return picture.finish(y, {{{kBlue}, "used by that lane, or by ×N lanes"},
                            {{kOrange, Hatch::rising}, "moved but not used"},
                            {{kPale}, "not moved"}});
}

}  // namespace halfwarp
