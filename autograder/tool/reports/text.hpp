// Words and numbers as the tables, plots and pages print them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gpulab::reports {

/// `text` made safe for the content or a quoted attribute of an HTML or SVG element. Bytes that
/// are not printable UTF-8 become question marks.
std::string escape(std::string_view text);

/// The number of characters, as against bytes, in valid UTF-8.
std::size_t display_width(std::string_view text);

std::string with_commas(std::int64_t value);                    ///< 1,048,576
std::string counted(std::int64_t count, std::string_view one);  ///< 1 lane, 32 lanes, 2 passes
std::string figure(double value);                               ///< 0.0412, 8.91, 50.4, 4,350
std::string duration(double seconds);                           ///< 12.3 µs

}  // namespace gpulab::reports
