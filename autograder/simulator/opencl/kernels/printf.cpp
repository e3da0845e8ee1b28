// OpenCL C's printf(), which also prints vectors, as in %v4hlf.
#include <array>
#include <cstdio>

#include "hooks/c_library.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"

namespace sim::opencl {
namespace {

/// `style` is the % with its flags, width and precision.
void print_lane(const Call& call, std::size_t argument, std::size_t lane, const std::string& style,
                char conversion) {
  std::array<char, 1024> text{};
  const auto format = [&](const char* length, auto value) {
    std::snprintf(text.data(), text.size(), (style + length + conversion).c_str(), value);
  };
  if (conversion == 's' || conversion == 'p') {
    const bool is_pointer = call.site.arguments[argument].kind == Type::Pointer;
    format("", is_pointer ? pointer_to(call.bits(argument)) : "?");
  } else if (conversion == 'c') {
    format("", static_cast<int>(call.bits(argument)));
  } else if (conversion == 'd' || conversion == 'i') {
    format("l", call.signed_bits(argument, lane));
  } else if (std::string_view("ouxX").find(conversion) != std::string_view::npos) {
    format("l", call.bits(argument, lane));
  } else {
    format("", call.real(argument, lane));
  }
  device.output += text.data();
}

}  // namespace

void print(const Call& call) {
  const std::string format = pointer_to(call.bits(0));
  std::size_t argument = 1;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t style_end = format.find_first_not_of("-+ #.0123456789", at + 1);
    const std::size_t end = format.find_first_of("%diouxXfFeEgGaAcsp", style_end);
    if (format[at] != '%' || end == std::string::npos) {
      device.output += format[at];
      continue;
    }
    if (format[end] == '%') {
      device.output += '%';
    } else if (argument < call.arguments()) {
      for (std::size_t lane = 0; lane < call.site.arguments[argument].lanes; ++lane) {
        if (lane > 0) device.output += ',';
        print_lane(call, argument, lane, format.substr(at, style_end - at), format[end]);
      }
      ++argument;
    }
    at = end;
  }
  if (device.output.size() > device.printf_limit) flush_device_output();
  call.set_integer(0);
}

}  // namespace sim::opencl
