// convert_uchar4_sat_rte() and its relatives.
#include <algorithm>
#include <cmath>

#include "kernels/builtins.hpp"

namespace sim::opencl {
namespace {

using gpulab_sim::abi::Round;

/// `exact` is a long double, since that holds any double or long.
template <class Real>
Real rounded_to(long double exact, Round mode) {
  const auto nearest = static_cast<Real>(exact);
  if (mode == Round::rn || std::isnan(exact)) return nearest;
  const bool goes_up = mode == Round::ru || (mode == Round::rz && exact < 0);
  if (goes_up ? nearest >= exact : nearest <= exact) return nearest;
  return std::nextafter(nearest, goes_up ? Real{INFINITY} : -Real{INFINITY});
}

void convert_to_real(const Call& call) {
  const Round mode = rounding_of(call.site.name, Round::rn);
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    const long double exact = call.site.arguments[0].kind == Type::Real
                                  ? call.real(0, lane)
                                  : static_cast<long double>(call.integer(0, lane));
    call.set_real(call.site.result.element_bytes == sizeof(float) ? rounded_to<float>(exact, mode)
                                                                  : rounded_to<double>(exact, mode),
                  lane);
  }
}

Wide whole_number(double x, Round mode) {
  if (std::isnan(x)) return 0;
  x = std::clamp(x, -0x1p65, 0x1p65);
  return static_cast<Wide>(mode == Round::rn   ? std::rint(x)
                           : mode == Round::ru ? std::ceil(x)
                           : mode == Round::rd ? std::floor(x)
                                               : x);
}

// Without _sat, a value that does not fit wraps around, as it may on a device.
void convert_to_integer(const Call& call) {
  const std::string& name = call.site.name;
  const int bits = 8 * static_cast<int>(call.site.result.element_bytes);
  const Wide low = name.starts_with("convert_u") ? 0 : -(Wide{1} << (bits - 1));
  const bool saturates = name.find("_sat") != std::string::npos;
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    const Wide value = call.site.arguments[0].kind == Type::Real
                           ? whole_number(call.real(0, lane), rounding_of(name, Round::rz))
                           : call.integer(0, lane);
    call.set_integer(saturates ? std::clamp(value, low, low + (Wide{1} << bits) - 1) : value, lane);
  }
}

}  // namespace

Round rounding_of(const std::string& name, Round usual) {
  return name.ends_with("_rte")   ? Round::rn
         : name.ends_with("_rtz") ? Round::rz
         : name.ends_with("_rtp") ? Round::ru
         : name.ends_with("_rtn") ? Round::rd
                                  : usual;
}

void find_conversion(BuiltinSite& site) {
  if (site.name.starts_with("convert_"))
    site.run = site.result.kind == Type::Real ? convert_to_real : convert_to_integer;
}

}  // namespace sim::opencl
