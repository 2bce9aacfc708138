// A part of lane_functions.cpp, which includes it once for each vector target: a warp's addresses are computed, checked
// and loaded from.

template <class Index>
void compute_addresses(const AddressRows& rows, LaneAddresses& __restrict addresses) {
  for (unsigned lane = 0; lane < kMaxWarpSize; ++lane) {
    const auto index = static_cast<u64>(read_lane<Index>(rows.index, lane));
    addresses[lane] = read_lane<u64>(rows.base, lane) + (index << rows.shift) + rows.offset;
  }
}

AddressFunction addresses(Type index_type) {
  if (size_of(index_type) == 8) return compute_addresses<u64>;
  return index_type == Type::u32 ? compute_addresses<u32> : compute_addresses<i32>;
}

LaneMask check_addresses(const LaneAddresses& addresses, u64 start, u64 bytes, unsigned width,
                         LaneOffsets& __restrict offsets) {
  // Both distances are far below 2^63 for a good lane, and one of them wraps for a bad one.
  const u64 last = start + bytes - width;
  Lanes<u32> wrong;
  for (unsigned lane = 0; lane < kMaxWarpSize; ++lane) {
    const u64 address = addresses[lane];
    offsets[lane] = static_cast<u32>(address - start);
    wrong[lane] = static_cast<u32>(((address - start) | (last - address)) >> 63U | (address & (width - 1)));
  }
  return pack(wrong);
}

template <class T>
LaneMask lanes_not_moved(ConstRow row, ConstRow before, u64 moved) {
  return ~lanes_where<T>([&](auto tag, std::size_t lane) HWY_ATTR {
    const auto at = [&](ConstRow from) HWY_ATTR { return hn::LoadU(tag, reinterpret_cast<const T*>(from) + lane); };
    return hn::Eq(at(row), hn::Add(at(before), hn::Set(tag, static_cast<T>(moved))));
  });
}

using WindowTag = hn::CappedTag<u32, kWindowOverrun / sizeof(u32)>;

void load_windows(std::byte* data, const LaneOffsets& offsets, LaneMask /*lanes*/, Row loaded, ConstRow /*stored*/) {
  const WindowTag tag;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kMaxWarpSize; lane += hn::Lanes(tag)) {
    const auto window = hn::LoadU(tag, reinterpret_cast<const u32*>(data + offsets[lane]));
    const auto words = hn::ShiftRight<2>(hn::Sub(hn::LoadU(tag, &offsets[lane]), hn::Set(tag, offsets[lane])));
    hn::StoreU(hn::TableLookupLanes(window, hn::IndicesFromVec(tag, words)), tag,
               reinterpret_cast<u32*>(loaded) + lane);
  }
}

MoveFunction load_by_windows(const LaneOffsets& offsets) {
  const LaneMask within = lanes_where<u32>([&](auto tag, std::size_t lane) HWY_ATTR {
    const auto from_first = hn::Sub(hn::LoadU(tag, &offsets[lane]), hn::Set(tag, offsets[lane]));
    return hn::Lt(from_first, hn::Set(tag, static_cast<u32>(hn::Lanes(tag) * sizeof(u32))));
  });
  return within == ~LaneMask{0} ? load_windows : nullptr;
}
