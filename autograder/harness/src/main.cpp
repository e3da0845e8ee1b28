// The command line of a task's test program. Grading starts it once for each case.
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "current_case.hpp"
#include "device.hpp"
#include "doctest_runner.hpp"
#include "sign_result.hpp"

namespace harness {
namespace {

constexpr const char* usage = "give --list, --all, or --case INDEX [--seed N] [--record FILE]";

struct Arguments {
  bool list = false;
  bool all = false;
  bool first_try = false;
  bool keep_seed = false;
  std::optional<std::uint64_t> index;
  std::uint64_t seed = 0;
  std::string record;
};

std::uint64_t parse_number(const std::string& option, std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    give_up(option + " needs a whole number from 0 up, not \"" + std::string(text) + "\"");
  }
  return number;
}

Arguments parse(int argc, char** argv) {
  Arguments arguments;
  for (int i = 1; i < argc; ++i) {
    const std::string option = argv[i];
    const auto value = [&] {
      if (++i == argc) give_up(option + " needs a value");
      return argv[i];
    };
    if (option == "--list") {
      arguments.list = true;
    } else if (option == "--all") {
      arguments.all = true;
    } else if (option == "--first-try") {
      arguments.first_try = true;
    } else if (option == "--keep-seed") {
      arguments.keep_seed = true;
    } else if (option == "--case") {
      arguments.index = parse_number(option, value());
    } else if (option == "--seed") {
      arguments.seed = parse_number(option, value());
    } else if (option == "--record") {
      arguments.record = value();
    } else {
      give_up("unknown option " + option + "; " + usage);
    }
  }
  if (arguments.list + arguments.all + arguments.index.has_value() != 1) give_up(usage);
  return arguments;
}

void run_and_record(std::uint64_t index, const Arguments& arguments) {
  current_case() = {};
  current_case().random_state = arguments.seed + (index << 48);
  current_case().is_first_try = arguments.first_try;
  current_case().keeps_seed = arguments.keep_seed;
  if (!arguments.all) current_case().record_path = arguments.record;
  run_case(index);
  write_record();
}

}  // namespace

void write_record() {
  const std::string& path = current_case().record_path;
  const std::string record = to_json(current_case().record);
  const std::string line = record + "\n" + sign_result(record);
  std::FILE* file = path.empty() ? stdout : std::fopen(path.c_str(), "w");
  if (file == nullptr || std::fputs(line.c_str(), file) < 0 || std::fflush(file) != 0) {
    give_up("cannot write the record to " + path);
  }
  if (file != stdout) std::fclose(file);
}

}  // namespace harness

int main(int argc, char** argv) {
  using namespace harness;
  const Arguments arguments = parse(argc, argv);
  const std::vector<std::string> names = case_names();
  if (arguments.list) {
    for (const std::string& name : names) std::puts(name.c_str());
    return 0;
  }
  if (arguments.all) {  // in one process, for tools that are slow to start
    require_device();
    for (std::size_t index = 0; index < names.size(); ++index) run_and_record(index, arguments);
    return 0;
  }
  if (*arguments.index >= names.size()) {
    give_up("there is no case " + std::to_string(*arguments.index) + "; there are " +
            std::to_string(names.size()) + ", counted from 0");
  }
  require_device();
  run_and_record(*arguments.index, arguments);
  return 0;  // the verdict is in the record
}
