// A part of lane_functions.cpp, which includes it once for each vector target: the loop that turns an operation on one
// lane into one on a warp's rows.

template <class T>
using Lanes = std::array<T, kMaxWarpSize>;

/// Each lane's bit, as wide as its value.
template <class Bits>
constexpr Lanes<Bits> kWideLaneBits = [] {
  Lanes<Bits> bits{};
  for (unsigned lane = 0; lane < kMaxWarpSize; ++lane) bits[lane] = kLaneBits[lane];
  return bits;
}();

template <class T>
HWY_INLINE void write_row(Row row, const Lanes<T>& values, LaneMask lanes) {
  using Bits = hwy::MakeUnsigned<T>;
  const hn::CappedTag<Bits, kMaxWarpSize> tag;
  auto* to = reinterpret_cast<Bits*>(row);
  const auto* from = reinterpret_cast<const Bits*>(values.data());
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kMaxWarpSize; lane += hn::Lanes(tag)) {
    const auto active = hn::TestBit(hn::Set(tag, lanes), hn::LoadU(tag, &kWideLaneBits<Bits>[lane]));
    hn::StoreU(hn::IfThenElse(active, hn::LoadU(tag, from + lane), hn::LoadU(tag, to + lane)), tag, to + lane);
  }
}

template <class T>
HWY_INLINE void copy_row(Row row, const Lanes<T>& values) {
  const hn::CappedTag<T, kMaxWarpSize> tag;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kMaxWarpSize; lane += hn::Lanes(tag))
    hn::StoreU(hn::LoadU(tag, &values[lane]), tag, reinterpret_cast<T*>(row) + lane);
}

/// One bit for each lane in which `test(tag, lane)` holds, which gives the mask of a vector of lanes.
template <class T, class Test>
HWY_INLINE LaneMask lanes_where(Test test) {
  const hn::CappedTag<T, 8> tag;
  u64 all = 0;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kMaxWarpSize; lane += hn::Lanes(tag)) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, test(tag, lane), bits.data());
    all |= u64{bits[0]} << lane;
  }
  return static_cast<LaneMask>(all);
}

/// From lanes that are all ones or all zeros.
template <class T>
HWY_INLINE LaneMask pack_flags(const Lanes<T>& flags) {
  return lanes_where<T>([&](auto tag, std::size_t lane)
                            HWY_ATTR { return hn::MaskFromVec(hn::LoadU(tag, &flags[lane])); });
}

/// One bit for each lane that is not zero.
template <class T>
HWY_INLINE LaneMask pack(const Lanes<T>& values) {
  return ~lanes_where<T>([&](auto tag, std::size_t lane)
                             HWY_ATTR { return hn::Eq(hn::LoadU(tag, &values[lane]), hn::Zero(tag)); });
}

template <class T>
HWY_INLINE T operand(ConstRow row, unsigned lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return (read_predicate(row) & kLaneBits[lane]) != 0;
  } else {
    return read_lane<T>(row, lane);
  }
}

/// Operand fetch and write-back, written once. The loop has a fixed length and no side effects,
/// so the compiler vectorises it for the target.
template <auto Operation, class Result, class... Source, std::size_t... Index, class... Mode>
HWY_INLINE void apply(Result (*)(Source...), std::index_sequence<Index...>, Row result, const SourceRows& sources,
                      LaneMask lanes, Mode... mode) {
  constexpr bool kIsTest = std::is_same_v<Result, bool>;
  using Flag = hwy::UnsignedFromSize<std::max({sizeof(u32), sizeof(Source)...})>;
  Lanes<std::conditional_t<kIsTest, Flag, Result>> values;
  for (unsigned lane = 0; lane < kMaxWarpSize; ++lane) {
    const Result value = Operation(mode..., operand<Source>(sources[Index], lane)...);
    if constexpr (kIsTest) {
      values[lane] = value ? ~Flag{0} : 0;
    } else {
      values[lane] = value;
    }
  }
  if constexpr (kIsTest) {
    // The third row is setp's own predicate, or zeros. The fourth is set if the two are joined by `and`.
    const LaneMask other = read_predicate(sources[2]);
    const LaneMask compared = pack_flags(values);
    write_predicate(result, read_predicate(sources[3]) != 0 ? compared & other : compared | other, lanes);
  } else if (lanes == ~LaneMask{0}) {
    copy_row(result, values);
  } else {
    write_row(result, values, lanes);
  }
}

template <auto Test, class T, class... More, std::size_t... Index>
HWY_INLINE LaneMask lanes_passing(bool (*)(T, More...), std::index_sequence<Index...>, const SourceRows& sources) {
  Lanes<hwy::MakeUnsigned<T>> flags;
  for (unsigned lane = 0; lane < kMaxWarpSize; ++lane)
    flags[lane] = Test(read_lane<T>(sources[Index], lane)...) ? ~hwy::MakeUnsigned<T>{0} : 0;
  return pack_flags(flags);
}

template <class Result, class... Source>
constexpr auto indices_of(Result (*)(Source...)) {
  return std::index_sequence_for<Source...>();
}

template <auto Operation>
HWY_FLATTEN void lanewise(Row result, const SourceRows& sources, LaneMask lanes) {
  apply<Operation>(Operation, indices_of(Operation), result, sources, lanes);
}

template <class Result, class... Source>
constexpr auto without_mode(Result (*)(Rounding, Source...)) -> Result (*)(Source...) {
  return nullptr;
}

/// For an operation that takes a direction of rounding first.
template <auto Operation>
HWY_FLATTEN void lanewise_in_mode(Row result, const SourceRows& sources, LaneMask lanes) {
  constexpr auto kForm = without_mode(Operation);
  const auto mode = static_cast<Rounding>(read_lane<u32>(sources[kModeSource], 0));
  apply<Operation>(kForm, indices_of(kForm), result, sources, lanes, mode);
}

/// `Quick` gives what `General` gives, in the lanes whose operands `Test` accepts.
template <auto Test, LaneFunction Quick, LaneFunction General>
HWY_FLATTEN void quick_if(Row result, const SourceRows& sources, LaneMask lanes) {
  const bool all_pass = (lanes & ~lanes_passing<Test>(Test, indices_of(Test), sources)) == 0;
  all_pass ? Quick(result, sources, lanes) : General(result, sources, lanes);
}

template <auto Test, auto Quick, auto General>
constexpr LaneFunction kQuickIf = quick_if<Test, lanewise<Quick>, lanewise<General>>;

/// For a directed rounding. The two forms differ only for doubles, and a row that is no operand holds zeros.
template <class T, auto Quick, auto General>
LaneFunction by_range() {
  if constexpr (sizeof(T) == 4) {
    return lanewise_in_mode<Quick>;
  } else {
    return quick_if<op::far_from_limits<T, T, T>, lanewise_in_mode<Quick>, lanewise_in_mode<General>>;
  }
}

/// Predicates are already one bit a lane.
template <auto Operation>
void on_predicates(Row result, const SourceRows& sources, LaneMask lanes) {
  if constexpr (indices_of(Operation).size() == 1) {
    write_predicate(result, Operation(read_predicate(sources[0])), lanes);
  } else {
    write_predicate(result, Operation(read_predicate(sources[0]), read_predicate(sources[1])), lanes);
  }
}
