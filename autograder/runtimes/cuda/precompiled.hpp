// What is precompiled for CUDA tasks: common's core, and the templates that its headers use.
//
// g++ leaves the bodies of function templates out of a precompiled header, and instantiates them
// again for every file, which took most of a task's compile time. The exception is a function that
// has run in a constant expression. So the usual ones are run here, and their results are ignored.
#pragma once

#include <gpulab/gpulab.hpp>

#if __cpp_lib_constexpr_string >= 201907L && __cpp_lib_constexpr_vector >= 201907L
namespace gpulab::precompiled {

template <typename Char>
constexpr bool use_string() {
  constexpr std::size_t length = 20;  // too long to be kept inside the string
  Char text[length + 1] = {'a'};
  const std::basic_string<Char> string(text, length);
  std::basic_string<Char> copy(text, text + length);
  const std::basic_string<Char> moved = std::move(copy);
  const std::basic_string_view<Char> view(string.data(), moved.length());
  return view.data() == string.c_str() && view.length() == length;
}

template <typename String>
constexpr bool use_containers() {
  String text = String("a") + "text that is too long to be kept inside the string" + "b";
  text.append(String(20, 'c'));
  std::vector<Device> devices;
  for (int i = 0; i < 4; ++i) devices.push_back({i, text.c_str(), 0, 0, 0, 0});
  return devices.size() == 4;
}

template <typename Clock>
constexpr bool use_clock() {
  using namespace std::chrono;
  const typename Clock::time_point now;
  const auto second = time_point_cast<seconds>(now);
  const auto day = sys_days(year(2000) / 1 / 1) + days(1) - days(1);
  const bool is_calendar = day.time_since_epoch() > days(0) && -(years(1) + months(1)) < months(0);
  const bool is_clock = hours(1) + hours(1) - hours(1) == hours(1) &&
                        time_point_cast<nanoseconds>(second) - seconds(1) < now;
  return is_calendar && is_clock && duration<double>(now - now).count() == 0;
}

/// A library in which one of them is not constant makes this false, which costs only time.
template <typename... Char>
inline constexpr bool runs = requires {
  typename std::bool_constant<(use_string<Char>() && ...) && use_containers<std::string>() &&
                              use_clock<std::chrono::steady_clock>() &&
                              use_clock<std::chrono::system_clock>()>;
};
inline constexpr bool has_run = runs<char, wchar_t, char8_t, char16_t, char32_t>;

}  // namespace gpulab::precompiled
#endif
