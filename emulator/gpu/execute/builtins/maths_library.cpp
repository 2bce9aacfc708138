#include "emulator/gpu/execute/builtins/maths_library.hpp"

#include <algorithm>
#include <boost/math/special_functions/cos_pi.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/sin_pi.hpp>
#include <cmath>
#include <numbers>

#include "isa/modes.hpp"

namespace halfwarp {
namespace {

// As in C, a bad argument gives a NaN or an infinity.
namespace policies = boost::math::policies;
using Quiet =
    policies::policy<policies::domain_error<policies::ignore_error>, policies::overflow_error<policies::ignore_error>,
                     policies::rounding_error<policies::ignore_error>>;

// A cosine's zeros are all positive, and a sine's have the sign of x.
double cos_pi(double x) { return std::isfinite(x) ? boost::math::cos_pi(std::fmod(x, 2), Quiet()) + 0.0 : NAN; }
double sin_pi(double x) {
  if (!std::isfinite(x)) return NAN;
  return x == std::trunc(x) ? std::copysign(0.0, x) : boost::math::sin_pi(std::fmod(x, 2), Quiet());
}
double inverse_cosh(double x) { return x < 1 ? NAN : std::acosh(x); }   // musl misses some that are negative
double bessel_j1(double x) { return std::isinf(x) ? 1 / x : ::j1(x); }  // musl loses the sign of this zero
double inverse_erf(double x) { return std::isnan(x) ? x : boost::math::erf_inv(x, Quiet()); }
double inverse_erfc(double x) { return std::isnan(x) ? x : boost::math::erfc_inv(x, Quiet()); }
double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
double inverse_normal_cdf(double x) { return -std::numbers::sqrt2 * inverse_erfc(2 * x); }
double power_of_ten(double x) { return std::pow(10.0, x); }
double scale(double x, double n) {
  return std::isnan(n) ? n : std::ldexp(x, static_cast<int>(std::clamp(n, -9999.0, 9999.0)));
}

double log_gamma(double x) {
  int sign = 0;  // std::lgamma writes it to a global
  return lgamma_r(x, &sign);
}

template <double (*Function)(double)>
double unary(double x, double /*unused*/) {
  return Function(x);
}

struct Entry {
  std::string_view name;
  LibraryFunction function;
};

constexpr Entry kEntries[] = {{"acos", unary<std::acos>},
                              {"acosh", unary<inverse_cosh>},
                              {"asin", unary<std::asin>},
                              {"asinh", unary<std::asinh>},
                              {"atan", unary<std::atan>},
                              {"atanh", unary<std::atanh>},
                              {"cbrt", unary<std::cbrt>},
                              {"cos", unary<std::cos>},
                              {"cosh", unary<std::cosh>},
                              {"cospi", unary<cos_pi>},
                              {"erf", unary<std::erf>},
                              {"erfc", unary<std::erfc>},
                              {"erfcinv", unary<inverse_erfc>},
                              {"erfinv", unary<inverse_erf>},
                              {"exp", unary<std::exp>},
                              {"exp10", unary<power_of_ten>},
                              {"exp2", unary<std::exp2>},
                              {"expm1", unary<std::expm1>},
                              {"j0", unary<::j0>},
                              {"j1", unary<bessel_j1>},
                              {"lgamma", unary<log_gamma>},
                              {"log", unary<std::log>},
                              {"log10", unary<std::log10>},
                              {"log1p", unary<std::log1p>},
                              {"log2", unary<std::log2>},
                              {"logb", unary<std::logb>},
                              {"normcdf", unary<normal_cdf>},
                              {"normcdfinv", unary<inverse_normal_cdf>},
                              {"round", unary<std::round>},
                              {"sin", unary<std::sin>},
                              {"sinh", unary<std::sinh>},
                              {"sinpi", unary<sin_pi>},
                              {"tan", unary<std::tan>},
                              {"tanh", unary<std::tanh>},
                              {"tgamma", unary<std::tgamma>},
                              {"y0", unary<::y0>},
                              {"y1", unary<::y1>},
                              {"atan2", std::atan2},
                              {"fdim", std::fdim},
                              {"fmod", std::fmod},
                              {"hypot", std::hypot},
                              {"nextafter", std::nextafter},
                              {"pow", std::pow},
                              {"remainder", std::remainder},
                              {"scalb", scale}};
static_assert(std::ranges::equal(kEntries, kLibraryNames, {}, &Entry::name));

}  // namespace

LibraryFunction library_function(unsigned index) { return kEntries[index].function; }

}  // namespace halfwarp
