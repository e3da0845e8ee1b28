// Command-line options for small programs, as `--name value` or `--name=value`. It compiles in a
// moment, which matters in a program that is rebuilt after every edit.
#pragma once

#include <algorithm>
#include <charconv>
#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gpulab {

/// The user typed something that the program cannot follow.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Each option is tied to a variable, whose present value is its default.
class Options {
 public:
  /// An option without a value, which sets `given`.
  void flag(const std::string& name, bool& given, const std::string& help) {
    options_.push_back({name, "", help, [&given](const std::string&) { given = true; }});
  }

  void text(const std::string& name, const std::string& placeholder, std::string& value,
            const std::string& help) {
    options_.push_back({name, placeholder, value.empty() ? help : with_default(help, value),
                        [&value](const std::string& word) { value = word; }});
  }

  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help) {
    std::string listed;
    for (const std::string& one : choices) listed += (listed.empty() ? "" : "|") + one;
    const auto read = [=, &value](const std::string& word) {
      if (std::find(choices.begin(), choices.end(), word) == choices.end()) {
        throw UsageError(name + " takes one of " + listed + ", not '" + word + "'");
      }
      value = word;
    };
    options_.push_back({name, listed, with_default(help, value), read});
  }

  /// A number from `low` to `high`, both included.
  template <typename Number>
  void number(const std::string& name, Number& value, std::type_identity_t<Number> low,
              std::type_identity_t<Number> high, const std::string& help) {
    const std::string wanted = std::string(std::is_integral_v<Number> ? "a whole " : "a ") +
                               "number from " + to_text(low) + " to " + to_text(high);
    const auto read = [=, &value](const std::string& word) {
      const char* end = word.data() + word.size();
      const bool has_plus = word.starts_with('+') && !word.starts_with("+-");
      const auto [stop, error] = std::from_chars(word.data() + has_plus, end, value);
      const bool in_range = value >= low && value <= high;  // which NaN is not
      if (error != std::errc() || stop != end || !in_range) {
        throw UsageError(name + " takes " + wanted + ", not '" + word + "'");
      }
    };
    options_.push_back({name, "N", with_default(help, to_text(value)), read});
  }

  /// Sets the variables from main()'s arguments, or throws a UsageError.
  void parse(int argc, const char* const* argv) const {
    for (int i = 1; i < argc; ++i) {
      const std::string word = argv[i];
      const std::size_t equals = word.find('=');
      const Option& option = find(word.substr(0, equals));
      if (option.placeholder.empty()) {
        if (equals != std::string::npos) throw UsageError(option.name + " takes no value");
        option.read("");
        continue;
      }
      std::string value;
      if (equals != std::string::npos) {
        value = word.substr(equals + 1);
      } else if (i + 1 < argc && !std::string_view(argv[i + 1]).starts_with("--")) {
        value = argv[++i];
      }
      if (value.empty()) throw UsageError(option.name + " needs a value");
      option.read(value);
    }
  }

  /// A line for each option.
  std::string help() const {
    std::size_t width = 0;
    for (const Option& option : options_) width = std::max(width, option.usage().size());
    std::string lines;
    for (const Option& option : options_) {
      const std::string usage = option.usage();
      lines += "  " + usage + std::string(width + 2 - usage.size(), ' ') + option.help + "\n";
    }
    return lines;
  }

 private:
  struct Option {
    std::string name;
    std::string placeholder;  // empty for a flag
    std::string help;
    std::function<void(const std::string&)> read;

    std::string usage() const { return name + " " + placeholder; }
  };

  template <typename Number>
  static std::string to_text(Number value) {
    std::ostringstream text;
    text << value;
    return text.str();
  }

  static std::string with_default(const std::string& help, const std::string& value) {
    return help + " (default: " + value + ")";
  }

  const Option& find(const std::string& name) const {
    for (const Option& option : options_) {
      if (option.name == name) return option;
    }
    throw UsageError("there is no option '" + name + "'");
  }

  std::vector<Option> options_;
};

}  // namespace gpulab
