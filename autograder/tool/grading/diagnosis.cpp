#include "grading/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab::tool {
namespace {

constexpr std::size_t most_lines = 12;
constexpr std::size_t most_columns = 200;

std::string shortened(std::string_view line) {
  return printable(line.substr(0, most_columns)) + (line.size() > most_columns ? "..." : "");
}

/// Reads "FILE:LINE..." as g++ and addr2line write it, or "FILE(LINE)..." as nvcc does.
std::optional<Location> leading_location(const std::string& text) {
  for (std::size_t mark = text.find_first_of(":("); mark != std::string::npos;
       mark = text.find_first_of(":(", mark + 1)) {
    char* end = nullptr;
    const auto line = static_cast<int>(std::strtol(&text[mark + 1], &end, 10));
    const bool closed = text[mark] == ':' || (end[0] == ')' && end[1] == ':');
    if (line > 0 && closed) return Location{text.substr(0, mark), line};
  }
  return std::nullopt;
}

bool is_error_line(const std::string& line) {
  return !line.starts_with(' ') && (contains(line, "error: ") || contains(line, "error #")) &&
         !line.starts_with("collect2");
}

/// gpulab-simcc puts a beginner's slip into plain words, and follows them with a line of help.
std::optional<Failure> slip_failure(const std::vector<std::string>& lines) {
  const auto after = [](const std::string& line, std::string_view mark) {
    return printable(line.substr(line.find(mark) + mark.size()));
  };
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::optional<Location> location = leading_location(lines[i]);
    if (!location || !contains(lines[i - 1], ": error: ") ||
        !lines[i].starts_with(fmt::format("{}:{}: help: ", location->file, location->line))) {
      continue;
    }
    return Failure{.kind = "compile-error",
                   .message = "does not compile: " + after(lines[i - 1], ": error: "),
                   .locations = {*location},
                   .advice = after(lines[i], ": help: ")};
  }
  return std::nullopt;
}

Failure crash_failure(int number) {
  Failure failure{"crash", fmt::format("crashed with signal {} ({})", number, strsignal(number))};
  if (number == SIGABRT) {
    failure.advice = "An assert failed, nothing caught an exception, or host memory was overrun.";
  } else if (number == SIGSEGV || number == SIGBUS) {
    failure.advice = "Look for a null pointer, an index out of range, or endless recursion.";
  } else if (number == SIGKILL) {
    failure.advice = "Something outside stopped it, perhaps because the machine's memory ran out.";
  }
  return failure;
}

}  // namespace

Limits compiler_limits() {
  return {.cpu_seconds = 120, .wall_seconds = 900, .output_bytes = std::size_t{4} << 20};
}

Failure failure_from(const Finding& finding) {
  return {finding.kind, finding.message, {}, finding.locations, finding.advice};
}

void require_sound_compiler(const Outcome& compiler, bool is_simcc) {
  std::error_code absent;
  require_room(fs::temp_directory_path(absent));
  bool sound = compiler.ending != Ending::signalled;
  if (is_simcc && compiler.ending == Ending::exited) sound = compiler.code == 1;
  for (const std::string& line : split_lines(compiler.output)) {
    if (line.starts_with(' ')) continue;  // A quotation from the source.
    for (const char* sign :
         {"No space left on device", "Disk quota exceeded", "Cannot allocate memory",
          "out of memory allocating", "Resource temporarily unavailable",
          "unable to execute command: Killed", "terminated with signal 9",
          "Killed signal terminated program", "nvcc fatal", "unsupported GNU version",
          "cannot find -l"}) {
      if (contains(line, sign)) sound = false;
    }
  }
  if (!sound) {
    throw Error("the compiler failed, but not because of the code:\n" +
                output_tail(compiler.output));
  }
}

std::optional<std::string> option_for_void_main(const Outcome& compiler) {
  if (compiler.succeeded() || !contains(compiler.output, "main' must return 'int'"))
    return std::nullopt;
  return "-Dmain=ignored_main";
}

void require_not_killed(const Outcome& outcome) {
  if (outcome.ending == Ending::signalled && outcome.code == SIGKILL) {
    throw Error("the program was killed, perhaps because the machine's memory ran out");
  }
}

std::string undefined_symbol(const Outcome& compiler) {
  for (const std::string& line : split_lines(compiler.output)) {
    for (const std::string_view mark : {"undefined reference to ", "undefined symbol: "}) {
      if (!contains(line, mark)) continue;
      std::string symbol = shortened(line.substr(line.find(mark) + mark.size()));
      std::erase_if(symbol, [](char c) { return c == '`' || c == '\''; });
      return symbol;
    }
  }
  return "";
}

Failure compile_failure(const Outcome& compiler) {
  Failure failure{"compile-error", "does not compile"};
  if (compiler.ending == Ending::timeout || compiler.ending == Ending::memory_limit) {
    failure.message += ": the compiler ran out of ";
    failure.message += compiler.ending == Ending::timeout ? "time" : "memory";
    return failure;
  }
  if (const std::string symbol = undefined_symbol(compiler); !symbol.empty()) {
    failure.message = fmt::format("does not link: nothing defines `{}`", symbol);
    failure.advice = "Its name and parameter types must be exactly as declared, `const` included.";
    return failure;
  }
  const std::vector<std::string> lines = split_lines(compiler.output);
  if (std::optional<Failure> slip = slip_failure(lines)) return *slip;

  auto first = std::ranges::find_if(lines, is_error_line);
  const auto errors = std::count_if(first, lines.end(), is_error_line);
  if (errors == 0) first = lines.begin();
  for (auto line = first; line != lines.end() && failure.details.size() < most_lines; ++line) {
    if (errors > 0 && line != first && is_error_line(*line)) break;
    // "In function ..." introduces the next error, and the rest is the compiler's leave-taking.
    const bool is_noise = contains(*line, ": In ") || line->starts_with("compilation terminated") ||
                          contains(*line, "detected in the compilation") || trim(*line).empty();
    if (!is_noise) failure.details.push_back(shortened(*line));
  }
  if (errors == 0) return failure;

  if (std::optional<Location> location = leading_location(*first)) {
    failure.locations.push_back(*location);
  }
  // An error inside a template stands in a header; this is the line that used it.
  for (auto line = lines.begin(); line != first; ++line) {
    std::optional<Location> use = leading_location(*line);
    if (use && contains(*line, "required from here")) {
      use->note = "it is used from here";
      failure.locations.push_back(*use);
    }
  }
  if (errors > 1) failure.advice = "More errors follow. Fix this one first: they may come from it.";
  return failure;
}

Failure ending_failure(const Outcome& outcome, const Limits& limits) {
  switch (outcome.ending) {
    case Ending::exited:
      return {
          .kind = "early-exit",
          .message = fmt::format("exited, with status {}, before the test was over", outcome.code),
          .advice = "Return from the function. A call to exit() ends the test unfinished."};
    case Ending::timeout:
      return {.kind = "timeout",
              .message = limits.cpu_seconds > 0
                             ? fmt::format("did not end within its {} s", limits.cpu_seconds)
                             : fmt::format("did not end within its {:g} s", limits.wall_seconds),
              .advice = "Look for a loop that never ends, or far more work than the input needs."};
    case Ending::output_limit:
      return {.kind = "output-flood",
              .message = fmt::format("printed more than {} KiB", limits.output_bytes >> 10),
              .advice = "Print from one thread only, or for small inputs only."};
    case Ending::memory_limit:
      return {.kind = "out-of-memory",
              .message = fmt::format("used more than {} MiB of memory", limits.memory_bytes >> 20),
              .advice = "Look for an allocation inside a loop, or a size that has overflowed."};
    default:
      return crash_failure(outcome.code);
  }
}

std::optional<Location> line_at(const fs::path& binary, std::vector<std::string> addresses,
                                const std::vector<std::string>& file_names, const Runner& run) {
  addresses.insert(addresses.begin(), {"addr2line", "--inlines", "--exe", binary});
  const Outcome lookup =
      run({.arguments = addresses, .limits = compiler_limits(), .inputs = {binary}});
  for (const std::string& line : split_lines(lookup.output)) {
    std::optional<Location> location = leading_location(line);
    if (location && contains(file_names, fs::path(location->file).filename())) return location;
  }
  return std::nullopt;
}

std::optional<Location> last_line(const fs::path& program, const fs::path& stack,
                                  const std::vector<std::string>& file_names, const Runner& run) {
  if (!fs::exists(stack)) return std::nullopt;
  std::vector<std::string> addresses;
  constexpr std::size_t most_bytes = 2048;
  for (const std::string& address : split_lines(read_file(stack).substr(0, most_bytes))) {
    addresses.push_back("0x" + address);
  }
  std::optional<Location> location = line_at(program, addresses, file_names, run);
  if (location) location->note = "it had reached this line";
  return location;
}

std::vector<std::string> parse_depfile(std::string_view text) {
  std::vector<std::string> files;
  std::string word;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      word += text[++i];
    } else if (pair.empty() || pair == "\\\n" || text[i] == ' ' || text[i] == '\n') {
      if (!word.empty() && !word.ends_with(':')) files.push_back(word);
      word.clear();
    } else {
      word += text[i];
    }
  }
  return files;
}

std::string output_tail(std::string_view output) {
  const std::vector<std::string> lines = split_lines(output);
  const std::size_t skipped = lines.size() - std::min(lines.size(), most_lines);
  std::string tail = skipped > 0 ? fmt::format("({} before these)\n", plural(skipped, "line")) : "";
  for (std::size_t i = skipped; i < lines.size(); ++i) tail += shortened(lines[i]) + "\n";
  return tail;
}

}  // namespace gpulab::tool
