// OpenCL C's printf(), which also prints vectors, as in %v4hlf.
#include <cstdio>

#include "hooks/c_library.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"

namespace sim::opencl {
namespace {

/// `specifier` is one such as %-8v4hx, without its last letter.
void print_lane(const Call& call, std::size_t argument, std::size_t lane,
                const std::string& specifier, char conversion) {
  const std::string style = specifier.substr(0, specifier.find_first_not_of("-+ #.0123456789", 1));
  // A char or a short comes as an int.
  const int unused = specifier.ends_with("hh") ? 56 : specifier.ends_with('h') ? 48 : 0;
  const auto format = [&](const char* length, auto value) {
    const std::string whole = style + length + conversion;
    std::string text(std::max(std::snprintf(nullptr, 0, whole.c_str(), value), 0), ' ');
    std::snprintf(text.data(), text.size() + 1, whole.c_str(), value);
    device.output += text;
  };
  if (conversion == 's' || conversion == 'p') {
    const bool is_pointer = call.site.arguments[argument].kind == Type::Pointer;
    format("", is_pointer ? pointer_to(call.bits(argument)) : "?");
  } else if (conversion == 'c') {
    format("", static_cast<int>(call.bits(argument)));
  } else if (conversion == 'd' || conversion == 'i') {
    format("l", call.signed_bits(argument, lane) << unused >> unused);
  } else if (std::string_view("ouxX").find(conversion) != std::string_view::npos) {
    format("l", call.bits(argument, lane) << unused >> unused);
  } else {
    format("", call.real(argument, lane));
  }
}

}  // namespace

void print(const Call& call) {
  const std::string format = pointer_to(call.bits(0));
  std::size_t argument = 1;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t end = format.find_first_of("%diouxXfFeEgGaAcsp", at + 1);
    if (format[at] != '%' || end == std::string::npos) {
      device.output += format[at];
      continue;
    }
    if (format[end] == '%') {
      device.output += '%';
    } else if (argument < call.arguments()) {
      for (std::size_t lane = 0; lane < call.site.arguments[argument].lanes; ++lane) {
        if (lane > 0) device.output += ',';
        print_lane(call, argument, lane, format.substr(at, end - at), format[end]);
      }
      ++argument;
    }
    at = end;
  }
  if (device.output.size() > device.printf_limit) flush_device_output();
  call.set_integer(0);
}

}  // namespace sim::opencl
