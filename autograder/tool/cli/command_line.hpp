// The command line of gpulab and of its helper programs. Each command has a struct of options,
// whose declare() names them. gpulab checks a helper's command line and passes it on unchanged, and
// the helper reads it into the same struct.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own name
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace gpulab::cli {

using Args = std::vector<std::string>;

// The groups in --help.
inline constexpr const char* students = "Commands";
inline constexpr const char* instructors = "For instructors";
inline constexpr const char* authors = "For lab authors";

inline constexpr std::int64_t largest_seed = UINT32_MAX;
inline constexpr std::int64_t seconds_per_day = 86400;

/// Declares one command. A name without dashes, such as "LAB", is a positional argument, and a
/// `type` is what --help calls the value. An option that is not given leaves its variable alone.
class Parser {
 public:
  class Option {
   public:
    explicit Option(CLI::Option* option) : option_(option) {}
    void required() const;
    void excludes(Option other) const;

   private:
    CLI::Option* option_;
  };

  explicit Parser(CLI::App& program) : program_(program) {}

  /// It comes before the options.
  void command(const char* name, const char* group, const char* help);

  /// Ends the command's --help, in place of the general words on the exit status.
  void footer(const char* text);

  Option flag(const char* name, bool& value, const char* help);
  void repeated(const char* name, const char* type, Args& values, const char* help);
  void choice(const char* name, const Args& choices, std::string& value, const char* help);

  /// Any number of positional arguments.
  Option several(const char* name, Args& values, const char* help);

  /// As repeated(), but commas divide a value, and it must not be empty.
  void list(const char* name, const char* type, Args& values, const char* help);

  /// For a string or a path. An empty value counts as none.
  template <typename Text>
  Option text(const char* name, const char* type, Text& value, const char* help) {
    return add(name, type, help, [&value](const std::string& given) {
      if (!given.empty()) value = given;
    });
  }

  template <typename Number>
  Option number(const char* name, Number& value, std::int64_t least, std::int64_t most,
                const char* help) {
    return add(name, "N", help, [=, &value](const std::string& given) {
      value = static_cast<Number>(whole_number(name, given, least, most));
    });
  }

  /// The positional argument that names a lab.
  Option lab(std::string& value);

  /// Takes what follows --, which is otherwise refused.
  void rest(Args& values) { rest_ = &values; }

  /// Refuses the command line if `is_wrong` says so once all of it has been read.
  void refuse_if(std::function<bool()> is_wrong, std::string message);

  /// Whether the command line that was read names this command.
  bool is_chosen() const;

  /// Stores what followed --, and throws an Error for what the command refuses.
  void finish(const Args& rest) const;

 private:
  struct Refusal {
    std::function<bool()> is_wrong;
    std::string message;
  };

  Option add(const char* name, const std::string& type, const char* help,
             const std::function<void(const std::string&)>& take);
  static std::int64_t whole_number(const std::string& name, const std::string& text,
                                   std::int64_t least, std::int64_t most);

  CLI::App& program_;
  CLI::App* command_ = nullptr;
  Args* rest_ = nullptr;
  std::vector<Refusal> refusals_;
};

struct Subcommand {
  void (*declare)(Parser&);
  std::function<int()> run;  ///< Returns the exit status, or throws an Error for status 2.
};

/// Where a command's options are read into. A process has one command line.
template <typename Options>
Options& parsed() {
  static Options options;
  return options;
}

template <typename Options>
void declare_options(Parser& parser) {
  parsed<Options>().declare(parser);
}

template <typename Options>
Subcommand subcommand(int (*run)(const Options&)) {
  return {declare_options<Options>, [run] { return run(parsed<Options>()); }};
}

/// The whole of a program's main(). An exception is printed, and gives exit status 2.
int run_program(const Args& arguments, const std::vector<Subcommand>& commands);

}  // namespace gpulab::cli
