// The mathematical, integer, relational and geometric functions. Those of floats are worked out in
// double, so that their results are the nearest floats whatever the C library.
#include <algorithm>
#include <bit>
#include <cfloat>
#include <climits>
#include <cmath>
#include <map>
#include <numbers>

#include "gpulab_sim/half/formats.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"

namespace sim::opencl {
namespace {

using std::numbers::pi;

struct Reals {
  double x, y, z;
  bool are_floats;
};
struct RealFunction {
  double (*value)(Reals);
  double (*second)(Reals) = nullptr;  // goes where the last argument points
  bool second_is_int = false;
};

double sin_pi(double x) {
  const double turn = std::remainder(x, 2);
  return std::sin(pi * (std::fabs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn));
}
double cos_pi(double x) { return sin_pi(0.5 - std::fabs(std::remainder(x, 2))); }
double clamped(double x, double low, double high) { return std::fmin(std::fmax(x, low), high); }
double multiply_add(Reals a) {
  return a.are_floats ? gpulab_sim::abi::fused(a.x, a.y, a.z) : std::fma(a.x, a.y, a.z);
}
double by_size(double larger, double smaller, double x, double y, double tie) {
  return std::fabs(x) > std::fabs(y) ? larger : std::fabs(y) > std::fabs(x) ? smaller : tie;
}
double smooth(double t) { return t * t * (3 - 2 * t); }
double exponent_of(double x) { return x == 0 || !std::isfinite(x) ? 0 : std::ilogb(x) + 1; }
double quotient_bits(Reals a) {
  const double whole = std::fmod(std::fabs(a.x), 128 * std::fabs(a.y));
  const double count = std::rint((whole - std::remainder(whole, a.y)) / std::fabs(a.y));
  return std::isfinite(count) ? std::copysign(std::fmod(count, 128), a.x * a.y) : 0;
}

// clang-format off
#define REAL(expression) \
  [](Reals a) -> double { [[maybe_unused]] const auto [x, y, z, floats] = a; return expression; }
#define OF_X(name) {#name, {REAL(std::name(x))}}
#define OF_XY(name) {#name, {REAL(std::name(x, y))}}

const std::map<std::string, RealFunction> real_functions = {
    OF_X(acos), OF_X(acosh), OF_X(asin), OF_X(asinh), OF_X(atan), OF_X(atanh), OF_X(cbrt),
    OF_X(ceil), OF_X(cos), OF_X(cosh), OF_X(erf), OF_X(erfc), OF_X(exp), OF_X(exp2), OF_X(expm1),
    OF_X(fabs), OF_X(floor), OF_X(lgamma), OF_X(log), OF_X(log10), OF_X(log1p), OF_X(log2),
    OF_X(logb), OF_X(rint), OF_X(round), OF_X(sin), OF_X(sinh), OF_X(sqrt), OF_X(tan), OF_X(tanh),
    OF_X(tgamma), OF_X(trunc), OF_XY(atan2), OF_XY(copysign), OF_XY(fdim), OF_XY(fmax), OF_XY(fmin),
    OF_XY(fmod), OF_XY(hypot), OF_XY(pow), OF_XY(remainder),
    OF_X(isfinite), OF_X(isinf), OF_X(isnan), OF_X(signbit), OF_XY(isgreater), OF_XY(isgreaterequal),
    OF_XY(isless), OF_XY(islessequal), OF_XY(islessgreater), OF_XY(isunordered),
    {"isequal", {REAL(x == y)}},
    {"isnotequal", {REAL(x != y)}},
    {"isordered", {REAL(!std::isunordered(x, y))}},
    {"isnormal", {REAL(floats ? std::isnormal(static_cast<float>(x)) : std::isnormal(x))}},
    {"acospi", {REAL(std::acos(x) / pi)}},
    {"asinpi", {REAL(std::asin(x) / pi)}},
    {"atanpi", {REAL(std::atan(x) / pi)}},
    {"atan2pi", {REAL(std::atan2(x, y) / pi)}},
    {"sinpi", {REAL(sin_pi(x))}},
    {"cospi", {REAL(cos_pi(x))}},
    {"tanpi", {REAL(sin_pi(x) / cos_pi(x))}},
    {"exp10", {REAL(std::pow(10, x))}},
    {"fma", {multiply_add}},
    {"mad", {multiply_add}},
    {"ilogb", {REAL(std::isnan(x) ? INT_MAX : x == 0 ? INT_MIN : std::ilogb(x))}},
    {"ldexp", {REAL(std::ldexp(x, static_cast<int>(y)))}},
    {"maxmag", {REAL(by_size(x, y, x, y, std::fmax(x, y)))}},
    {"minmag", {REAL(by_size(y, x, x, y, std::fmin(x, y)))}},
    {"nan", {REAL(NAN)}},
    {"nextafter", {REAL(floats ? std::nextafterf(x, y) : std::nextafter(x, y))}},
    {"pown", {REAL(std::pow(x, y))}},
    {"powr", {REAL(std::isnan(y * std::log(x)) ? NAN : std::pow(std::fabs(x), y))}},
    {"rootn", {REAL(y == 0 ? NAN : std::fmod(y, 2) == 0 ? (x < 0 ? NAN : std::pow(x, 1 / y))
                                  : std::copysign(std::pow(std::fabs(x), 1 / y), x))}},
    {"rsqrt", {REAL(1 / std::sqrt(x))}},
    {"recip", {REAL(1 / x)}},
    {"divide", {REAL(x / y)}},
    {"min", {REAL(std::fmin(x, y))}},
    {"max", {REAL(std::fmax(x, y))}},
    {"clamp", {REAL(clamped(x, y, z))}},
    {"degrees", {REAL(x * (180 / pi))}},
    {"radians", {REAL(x * (pi / 180))}},
    {"mix", {REAL(x + (y - x) * z)}},
    {"step", {REAL(y < x ? 0 : 1)}},
    {"smoothstep", {REAL(smooth(clamped((z - x) / (y - x), 0, 1)))}},
    {"sign", {REAL(std::isnan(x) ? 0 : x == 0 ? x : std::copysign(1, x))}},
    {"sincos", {REAL(std::sin(x)), REAL(std::cos(x))}},
    {"modf", {REAL(std::modf(x, &a.y)), REAL(std::trunc(x))}},
    {"fract", {REAL(std::isnan(x) ? x : std::isinf(x) ? 0
                    : std::fmin(x - std::floor(x), 1 - (floats ? FLT_EPSILON : DBL_EPSILON) / 2)),
               REAL(std::floor(x))}},
    {"frexp", {REAL(std::ldexp(x, -static_cast<int>(exponent_of(x)))), REAL(exponent_of(x)), true}},
    {"remquo", {REAL(std::remainder(x, y)), quotient_bits, true}},
    {"lgamma_r", {REAL(std::lgamma(x)),
                  REAL(std::signbit(x) && std::fmod(std::ceil(x), 2) == 0 ? -1 : 1), true}}};
// clang-format on

void run_real(const Call& call) {
  const auto& function = *static_cast<const RealFunction*>(call.site.table_entry);
  const Type& result = call.site.result;
  const std::size_t inputs = call.arguments() - (function.second != nullptr ? 1 : 0);
  const bool are_floats = call.site.arguments[0].element_bytes == 4;
  const auto lane_of = [&](std::size_t lane) {
    return Reals{call.real(0, lane), inputs > 1 ? call.real(1, lane) : 0,
                 inputs > 2 ? call.real(2, lane) : 0, are_floats};
  };
  if (function.second != nullptr) {
    const std::size_t bytes = function.second_is_int ? sizeof(int) : result.element_bytes;
    touch({call.bits(inputs), result.lanes * bytes, Access::Write});
    for (std::size_t lane = 0; lane < result.lanes; ++lane) {
      const double value = function.second(lane_of(lane));
      const int whole = function.second_is_int ? static_cast<int>(value) : 0;
      call.set_real(value);
      std::memcpy(pointer_to(call.bits(inputs) + lane * bytes),
                  function.second_is_int ? &whole : static_cast<const void*>(call.result()), bytes);
    }
  }
  // In a vector, true is all ones.
  const bool is_mask =
      result.kind == Type::Integer && result.lanes > 1 && call.site.name != "ilogb";
  for (std::size_t lane = 0; lane < result.lanes; ++lane) {
    const double value = function.value(lane_of(lane));
    call.set_real(is_mask ? -value : value, lane);
  }
}

struct Integers {
  Wide x, y, z;
  int bits;
  Wide low, high;  // of the type

  [[nodiscard]] std::uint64_t raw(Wide value) const {
    return static_cast<std::uint64_t>(value) << (64 - bits) >> (64 - bits);
  }
  /// It wraps for two large ulongs, which leaves its bits right.
  [[nodiscard]] Wide product() const {
    Wide result = 0;
    __builtin_mul_overflow(x, y, &result);
    return result;
  }
};
using IntegerFunction = Wide (*)(const Integers&);

#define INTEGER(expression)                                     \
  [](const Integers& a) -> Wide {                               \
    [[maybe_unused]] const auto [x, y, z, bits, low, high] = a; \
    return expression;                                          \
  }

const std::map<std::string, IntegerFunction> integer_functions = {
    {"abs", INTEGER(x < 0 ? -x : x)},
    {"abs_diff", INTEGER(x < y ? y - x : x - y)},
    {"add_sat", INTEGER(std::clamp(x + y, low, high))},
    {"sub_sat", INTEGER(std::clamp(x - y, low, high))},
    {"hadd", INTEGER((x + y) >> 1)},
    {"rhadd", INTEGER((x + y + 1) >> 1)},
    {"min", INTEGER(std::min(x, y))},
    {"max", INTEGER(std::max(x, y))},
    {"clamp", INTEGER(std::min(std::max(x, y), z))},
    {"clz", INTEGER(std::countl_zero(a.raw(x)) - (64 - bits))},
    {"popcount", INTEGER(std::popcount(a.raw(x)))},
    {"mul_hi", INTEGER(a.product() >> bits)},
    {"mad_hi", INTEGER((a.product() >> bits) + z)},
    {"mad_sat",
     INTEGER(low == 0 && a.product() >> bits != 0 ? high : std::clamp(x * y + z, low, high))},
    {"mul24", INTEGER(a.product())},
    {"mad24", INTEGER(a.product() + z)},
    {"rotate",
     INTEGER(Wide{a.raw(x)} << a.raw(y) % bits | Wide{a.raw(x)} >> (bits - a.raw(y) % bits))},
    {"upsample", INTEGER(x << bits | a.raw(y))},
    {"bitselect", INTEGER((x & ~z) | (y & z))}};

void run_integer(const Call& call) {
  const IntegerFunction function = *static_cast<const IntegerFunction*>(call.site.table_entry);
  const int bits = 8 * static_cast<int>(call.site.arguments[0].element_bytes);
  const Wide low = call.site.is_signed ? -(Wide{1} << (bits - 1)) : 0;
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    const auto get = [&](std::size_t i) {
      return i < call.arguments() ? call.integer(i, lane) : 0;
    };
    call.set_integer(function({get(0), get(1), get(2), bits, low, low + (Wide{1} << bits) - 1}),
                     lane);
  }
}

void select(const Call& call) {
  const std::size_t lanes = call.site.result.lanes;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::int64_t choice = call.signed_bits(2, lane);
    call.set_integer(call.bits((lanes == 1 ? choice != 0 : choice < 0) ? 1 : 0, lane), lane);
  }
}

void shuffle(const Call& call) {
  const std::size_t sources = call.arguments() - 1;
  const std::size_t width = call.site.arguments[0].lanes;
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    const std::size_t pick = call.bits(sources, lane) % (sources * width);
    call.set_integer(call.bits(pick / width, pick % width), lane);
  }
}

std::size_t count_true(const Call& call) {
  std::size_t count = 0;
  for (std::size_t lane = 0; lane < call.site.arguments[0].lanes; ++lane)
    count += call.signed_bits(0, lane) < 0 ? 1 : 0;
  return count;
}

void dot(const Call& call) {
  double sum = 0;
  for (std::size_t lane = 0; lane < call.site.arguments[0].lanes; ++lane)
    sum += call.real(0, lane) * call.real(1, lane);
  call.set_real(sum);
}

void cross(const Call& call) {
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    const std::size_t i = (lane + 1) % 3;
    const std::size_t j = (lane + 2) % 3;
    call.set_real(
        lane == 3 ? 0 : call.real(0, i) * call.real(1, j) - call.real(0, j) * call.real(1, i),
        lane);
  }
}

/// Of the first argument, less the second if there is one.
double length_of(const Call& call) {
  double length = 0;
  for (std::size_t lane = 0; lane < call.site.arguments[0].lanes; ++lane)
    length =
        std::hypot(length, call.real(0, lane) - (call.arguments() > 1 ? call.real(1, lane) : 0));
  return length;
}

void normalize(const Call& call) {
  const double length = length_of(call);
  const std::size_t lanes = call.site.result.lanes;
  // If some lanes are infinite, each of those counts as 1 and the others as 0.
  int infinite = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane)
    infinite += std::isinf(call.real(0, lane)) ? 1 : 0;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const double x = call.real(0, lane);
    call.set_real(
        std::isinf(x) ? std::copysign(1 / std::sqrt(infinite), x) : x / (length == 0 ? 1 : length),
        lane);
  }
}

const std::map<std::string, void (*)(const Call&)> vector_functions = {
    {"select", select},
    {"shuffle", shuffle},
    {"shuffle2", shuffle},
    {"any", [](const Call& c) { c.set_integer(count_true(c) > 0 ? 1 : 0); }},
    {"all",
     [](const Call& c) { c.set_integer(count_true(c) == c.site.arguments[0].lanes ? 1 : 0); }},
    {"dot", dot},
    {"cross", cross},
    {"length", [](const Call& c) { c.set_real(length_of(c)); }},
    {"distance", [](const Call& c) { c.set_real(length_of(c)); }},
    {"normalize", normalize}};

}  // namespace

void find_arithmetic(BuiltinSite& site) {
  std::string name = site.name;
  for (const std::string_view prefix : {"native_", "half_", "fast_"}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  const auto real = real_functions.find(name);
  const auto integer = integer_functions.find(name);
  if (const auto found = vector_functions.find(name); found != vector_functions.end()) {
    site.run = found->second;
  } else if (integer != integer_functions.end() &&
             (real == real_functions.end() || site.result.kind == Type::Integer)) {
    site.run = run_integer;
    site.table_entry = &integer->second;
  } else if (real != real_functions.end()) {
    site.run = run_real;
    site.table_entry = &real->second;
  }
}

}  // namespace sim::opencl
