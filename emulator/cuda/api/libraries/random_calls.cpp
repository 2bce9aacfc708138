// cuRAND's calls for the host.
#include <functional>
#include <memory>
#include <type_traits>
#include <variant>

#include "emulator/cuda/api/libraries/library_call.hpp"
#include "emulator/cuda/api/libraries/matrix.hpp"
#include "emulator/cuda/api/libraries/random_lanes.hpp"
#include "emulator/cuda/api/libraries/sobol.hpp"
#include "emulator/cuda/api/libraries/statuses.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

using AnyLanes = std::variant<RandomLanes<curandStateXORWOW>, RandomLanes<curandStatePhilox4_32_10>,
                              RandomLanes<curandStateMRG32k3a>>;

struct Generator {
  curandRngType_t type;
  bool is_on_host;
  cudaStream_t stream = nullptr;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  std::shared_ptr<AnyLanes> lanes{};  // made when they are first needed; work in a stream shares them
  unsigned dimensions = 1;

  bool is_quasi() const { return type == CURAND_RNG_QUASI_DEFAULT || type == CURAND_RNG_QUASI_SOBOL32; }

  /// As on a card, a new seed does not put the offset back.
  void stop() {
    if (lanes) offset = std::visit([](const auto& own) { return own.position(); }, *lanes);
    lanes = nullptr;
  }

  void start() {
    if (lanes || is_quasi()) return;
    lanes = type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? std::make_shared<AnyLanes>(std::in_place_index<1>, seed, offset)
            : type == CURAND_RNG_PSEUDO_MRG32K3A    ? std::make_shared<AnyLanes>(std::in_place_index<2>, seed, offset)
                                                    : std::make_shared<AnyLanes>(std::in_place_index<0>, seed, offset);
  }
};

LibraryObjects<curandGenerator_t, Generator>& generators() {
  static LibraryObjects<curandGenerator_t, Generator> all("generator");
  return all;
}

curandStatus_t random_status(cudaError_t code) { return static_cast<curandStatus_t>(random_status_for(code).value); }

curandStatus_t serve_random(const std::function<void(Runtime&)>& work, const char* call = __builtin_FUNCTION()) {
  return random_status(serve_library(work, call));
}

Generator new_generator(Runtime& runtime, curandRngType_t type, bool is_on_host) {
  if (type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937) {
    runtime.warn_once("halfwarp's cuRAND has no Mersenne twister, so XORWOW takes its place, and gives other numbers");
  } else if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW &&
             type != CURAND_RNG_PSEUDO_MRG32K3A && type != CURAND_RNG_PSEUDO_PHILOX4_32_10 &&
             !Generator{type, is_on_host}.is_quasi()) {
    throw CallError(kWrongGenerator,
                    "of the quasi-random generators, halfwarp's cuRAND has only CURAND_RNG_QUASI_SOBOL32");
  }
  return {type, is_on_host};
}

/// All the points' first coordinates come first.
template <class T>
void deal_sobol(const Generator& own, std::span<T> numbers, const std::function<T(std::uint32_t)>& shape) {
  const std::size_t points = numbers.size() / own.dimensions;
  for (unsigned index = 0; index < own.dimensions; ++index) {
    const SobolDimension dimension(index);
    for (std::size_t i = 0; i < points; ++i)
      numbers[index * points + i] = shape(dimension.at(static_cast<std::uint32_t>(own.offset + i)));
  }
}

/// `draw` is as RandomLanes wants it, for any state. `shape` makes a number of a quasi-random generator's bits.
template <class T, class Draw>
curandStatus_t generate(curandGenerator_t handle, T* out, std::size_t count, bool needs_pairs, Draw draw,
                        const std::type_identity_t<std::function<T(std::uint32_t)>>& shape,
                        const char* call = __builtin_FUNCTION()) {
  const Matrix place = {"the output", out, sizeof(T) == sizeof(float) ? CUDA_R_32F : CUDA_R_64F, count, 1, count};
  Generator own{};
  const auto fill = [=](const Generator& from, std::byte* to) {
    const std::span numbers(reinterpret_cast<T*>(to), count);
    if (from.is_quasi()) return deal_sobol(from, numbers, shape);
    std::visit([&](auto& lanes) { lanes.deal(numbers, draw); }, *from.lanes);
  };
  const auto plan = [&](Runtime& runtime) {
    generators().at(handle).start();
    own = generators().at(handle);
    if (own.is_quasi()) {
      if (!shape) throw CallError(kWrongGenerator, "halfwarp's cuRAND has no quasi-random numbers of this kind");
      if (count % own.dimensions != 0) throw CallError(kOddLength, "the count must be a multiple of the dimensions");
      generators().at(handle).offset += count / own.dimensions;
    } else if (needs_pairs && count % 2 != 0) {
      throw CallError(kOddLength, "normal numbers come in pairs, so the count must be even");
    }
    if (own.is_on_host && count != 0)
      fill(own, reach_on_host(runtime, place, "make the generator with curandCreateGenerator"));
  };
  if (const cudaError_t code = serve_library(plan, call); code != cudaSuccess || own.is_on_host)
    return random_status(code);
  const auto work = [=](Runtime& runtime) {
    constexpr double kFlopsLikeANumber = 190;  // fitted to XORWOW's uniform numbers on an H100
    fill(own, reach(runtime, place, Use::write));
    return LibraryCost{place.bytes(), kFlopsLikeANumber * static_cast<double>(count)};
  };
  return random_status(enqueue_library(own.stream, work, call));
}

template <class T>
curandStatus_t generate_normal(curandGenerator_t handle, T* out, std::size_t count, T mean, T deviation, bool is_log,
                               const char* call = __builtin_FUNCTION()) {
  const auto shaped = [=](const auto& pair) {
    const std::array<T, 2> normal = {mean + deviation * pair.x, mean + deviation * pair.y};
    return is_log ? std::array<T, 2>{std::exp(normal[0]), std::exp(normal[1])} : normal;
  };
  const auto draw = [=](auto* state) {
    if constexpr (std::is_same_v<T, float>) {
      return shaped(curand_normal2(state));
    } else {
      return shaped(curand_normal2_double(state));
    }
  };
  const auto shape = [=](std::uint32_t bits) {
    const auto normal = static_cast<T>(mean + deviation * __halfwarpMath("normcdfinv", (bits + 0.5) * 0x1p-32));
    return is_log ? std::exp(normal) : normal;
  };
  return generate(handle, out, count, true, draw, shape, call);
}

/// For Philox, this takes two words where curand_uniform_double takes one.
struct UniformDoubles {
  std::array<double, 2> operator()(curandStatePhilox4_32_10* state) const {
    const double2 pair = curand_uniform2_double(state);
    return {pair.x, pair.y};
  }
  template <class State>
  std::array<double, 1> operator()(State* state) const {
    return {curand_uniform_double(state)};
  }
};

}  // namespace

curandStatus_t curandGetVersion(int* version) {
  return serve_random([&](Runtime&) { given(version) = CURAND_VERSION; });
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return serve_random(
      [&](Runtime& runtime) { given(generator) = generators().add(new_generator(runtime, type, false)); });
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return serve_random(
      [&](Runtime& runtime) { given(generator) = generators().add(new_generator(runtime, type, true)); });
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return serve_random([&](Runtime&) { generators().destroy(generator); });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return serve_random([&](Runtime&) { generators().at(generator).stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  return serve_random([&](Runtime&) {
    Generator& own = generators().at(generator);
    if (own.is_quasi()) throw CallError(kWrongGenerator, "a quasi-random generator has no seed");
    own.seed = seed;
    own.stop();
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return serve_random([&](Runtime&) {
    Generator& own = generators().at(generator);
    own.offset = offset;
    own.lanes = nullptr;
  });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
  return serve_random([&](Runtime& runtime) {
    generators().at(generator).stop();
    const bool is_quasi = generators().at(generator).is_quasi();
    require_valid(is_quasi == (order == CURAND_ORDERING_QUASI_DEFAULT),
                  "this order is for the other kind of generator");
    if (!is_quasi && order != CURAND_ORDERING_PSEUDO_DEFAULT && order != CURAND_ORDERING_PSEUDO_BEST)
      runtime.warn_once("halfwarp's cuRAND has only the default order, so a card may give other numbers");
  });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions) {
  return serve_random([&](Runtime&) {
    Generator& own = generators().at(generator);
    if (!own.is_quasi()) throw CallError(kWrongGenerator, "only a quasi-random generator has dimensions");
    require_valid(dimensions >= 1 && dimensions <= SobolDimension::kCount,
                  "halfwarp's cuRAND has from 1 to 16 dimensions");
    own.dimensions = dimensions;
  });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return serve_random([&](Runtime&) { generators().at(generator).start(); });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t count) {
  return generate(
      generator, out, count, false, [](auto* state) { return std::array{curand(state)}; }, std::identity());
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  return generate(
      generator, out, count, false, [](auto* state) { return std::array{curand_uniform(state)}; },
      [](std::uint32_t bits) { return __halfwarp::as_uniform(bits); });
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t count) {
  return generate(generator, out, count, false, UniformDoubles{},
                  [](std::uint32_t bits) { return (bits + 1.0) * 0x1p-32; });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                    float deviation) {
  return generate_normal(generator, out, count, mean, deviation, false);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                          double deviation) {
  return generate_normal(generator, out, count, mean, deviation, false);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                       float deviation) {
  return generate_normal(generator, out, count, mean, deviation, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                             double deviation) {
  return generate_normal(generator, out, count, mean, deviation, true);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* out, size_t count, double lambda) {
  constexpr double kGreatestMean = 400'000;
  if (!(lambda > 0 && lambda <= kGreatestMean))
    return serve_random([](Runtime&) { require_valid(false, "the mean must be above 0, and at most 400,000"); });
  return generate(
      generator, out, count, false, [=](auto* state) { return std::array{curand_poisson(state, lambda)}; }, nullptr);
}
