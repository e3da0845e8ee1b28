#include "reports/text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"

namespace gpulab::reports {

std::string escape(std::string_view text) {
  std::string result = tool::printable(text);
  for (const auto& [sign, entity] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    result = tool::replace_all(result, sign, entity);
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (const char byte : text) width += (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
  return width;
}

std::string with_commas(std::int64_t value) {
  std::string text = std::to_string(value);
  const std::size_t first_digit = value < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string counted(std::int64_t count, std::string_view one) {
  const char* ending = count == 1 ? "" : one.ends_with('s') || one.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(count), one, ending);
}

std::string figure(double value) {
  const double magnitude = std::abs(value);
  if (magnitude >= 99.95 && magnitude < 1e18) return with_commas(std::llround(value));
  if (magnitude > 0 && magnitude < 1e-4) {  // where "g" would turn to an exponent
    return fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(magnitude))));
  }
  return fmt::format("{:.3g}", value);
}

std::string duration(double seconds) {
  if (seconds >= 0.9995) return figure(seconds) + " s";
  if (seconds >= 0.9995e-3) return figure(seconds * 1e3) + " ms";
  if (seconds >= 0.9995e-6) return figure(seconds * 1e6) + " µs";
  return figure(seconds * 1e9) + " ns";
}

}  // namespace gpulab::reports
