// The command line of a lab's benchmark program, which `gpulab bench` starts.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

/// The time that a task of another lab has just taken, in a program of its own.
struct Borrowed {
  std::string task;
  std::string title;  // for the table: "sum_fast (CUDA, lab 03)"
  std::string device;
  std::string case_name;
  std::size_t size;
  double seconds;
};

struct Arguments {
  std::string out;
  std::string input;
  std::vector<std::string> tasks;   // to be timed; none means all
  std::vector<std::string> linked;  // other tasks that may be called
  std::vector<Borrowed> borrowed;
  std::size_t max_size = SIZE_MAX;
};

template <typename Number>
Number positive_number(const std::string& option, const std::string& text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec == std::errc() && parsed.ptr == end && number > 0) return number;
  throw std::invalid_argument(option + " needs a positive number, not " + text);
}

inline Arguments parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  for (int i = 1; i < argc; ++i) {
    const std::string option = argv[i];
    const auto value = [&]() -> std::string {
      if (++i == argc) throw std::invalid_argument(option + " needs a value");
      return argv[i];
    };
    if (option == "--out") {
      arguments.out = value();
    } else if (option == "--input") {
      arguments.input = value();
    } else if (option == "--task") {
      arguments.tasks.push_back(value());
    } else if (option == "--linked") {
      arguments.linked.push_back(value());
    } else if (option == "--borrowed") {
      arguments.borrowed.push_back({value(), value(), value(), value(),
                                    positive_number<std::size_t>(option, value()),
                                    positive_number<double>(option, value())});
    } else if (option == "--max-size") {
      arguments.max_size = positive_number<std::size_t>(option, value());
    } else {
      throw std::invalid_argument("unknown option " + option);
    }
  }
  if (arguments.out.empty()) throw std::invalid_argument("give --out FILE");
  return arguments;
}

}  // namespace bench
