#include "classroom/questions/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "base/text.hpp"
#include "classroom/questions/excerpt.hpp"
#include "reports/estimates.hpp"
#include "reports/text.hpp"
#include "reports/warp_access.hpp"

namespace gpulab::classroom {
using namespace tool;
using reports::counted;
using reports::with_commas;
namespace {

struct Terms {
  const char *thread, *block, *shared;
};

Terms terms_of(const Task& task) {
  return task.extension == ".cu" ? Terms{"thread", "block", "shared"}
                                 : Terms{"work-item", "work-group", "local"};
}

std::int64_t volume(const Dimensions& shape) { return std::int64_t{shape.x} * shape.y * shape.z; }

/// "137 blocks" or "12 × 8 blocks"
std::string shape_text(const Dimensions& shape, const char* noun) {
  if (shape.y == 1 && shape.z == 1) return counted(shape.x, noun);
  return fmt::format("{} × {}{} {}s", shape.x, shape.y,
                     shape.z > 1 ? fmt::format(" × {}", shape.z) : "", noun);
}

/// "5" or "(3, 1)"
std::string place_text(std::uint64_t number, const Dimensions& shape) {
  if (shape.y == 1 && shape.z == 1) return std::to_string(number);
  const std::uint64_t row = number / std::max(shape.x, 1U);
  if (shape.z == 1) return fmt::format("({}, {})", number % std::max(shape.x, 1U), row);
  return fmt::format("({}, {}, {})", number % std::max(shape.x, 1U), row % std::max(shape.y, 1U),
                     row / std::max(shape.y, 1U));
}

std::string test_text(const std::string& test) {
  return "In the test “" + replace_all(test, " (large)", "") + "”";
}

std::string setting_of(const Subject& subject) {
  const TracedLaunch& launch = subject.launch;
  std::vector<std::string> arguments;
  std::string notes;
  for (const auto& [number, array, offset, misalignment] : launch.arguments) {
    std::string text = "…";
    if (number)
      text = fmt::format(
          *number == std::round(*number) ? fmt::runtime("{:.15g}") : fmt::runtime("{:.6g}"),
          *number);
    if (array && !array->empty())
      text = *array + (offset != 0 ? fmt::format(" + {} bytes", offset) : "");
    if (misalignment != 0) {
      notes += fmt::format(" Argument {} points {} past the start of a sector.",
                           arguments.size() + 1, counted(misalignment, "byte"));
    }
    arguments.push_back(text);
  }
  const Terms terms = terms_of(subject.task);
  return fmt::format("{}, your code launches `{}({})` with {} of {}.{}", test_text(subject.test),
                     launch.kernel, join(arguments), shape_text(launch.grid, terms.block),
                     shape_text(launch.block, terms.thread), notes);
}

bool is_alike(const TracedAccess& one, const TracedAccess& other) {
  return one.line == other.line && one.kind == other.kind && one.is_shared == other.is_shared;
}

auto addresses_of(const TracedAccess& access) {
  return std::tie(access.count, access.block, access.warp, access.lanes, access.last_block,
                  access.last_thread, access.last_element);
}

/// Whether a test of the thread's index is likely to have chosen its lanes: they are neighbours, or
/// the two halves of the warp are alike.
bool has_regular_lanes(const TracedAccess& access) {
  std::uint32_t mask = 0;
  for (const TracedLane& each : access.lanes) mask |= 1U << (each.lane & 31);
  return mask == std::rotl(mask, 16) || std::popcount(mask ^ std::rotl(mask, 1)) == 2;
}

/// Runs of lanes whose addresses are evenly spaced: "lanes 0–15: elements 0, 2, …, 30".
std::vector<std::string> runs_of_lanes(const TracedAccess& access) {
  const std::vector<TracedLane>& lanes = access.lanes;
  const auto step = [&](std::size_t i) {
    return std::pair(lanes[i + 1].lane - lanes[i].lane, lanes[i + 1].offset - lanes[i].offset);
  };
  const auto element = [&](std::size_t i) { return replace_all(lanes[i].element, "element ", ""); };
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < lanes.size(); first = ++last) {
    while (last + 1 < lanes.size() && step(last) == step(first)) ++last;
    reports::Lanes numbers;
    for (std::size_t i = first; i <= last; ++i) numbers.push_back(lanes[i].lane);
    std::string elements = "element " + element(first);
    if (lanes[first].offset != lanes[last].offset) {
      elements = fmt::format("elements {}, {}", element(first), element(first + 1));
      if (last > first + 1) elements += (last > first + 2 ? ", …, " : ", ") + element(last);
      if (step(first).second != access.size)
        elements += fmt::format(" ({} apart)", counted(std::abs(step(first).second), "byte"));
    }
    const bool has_gaps = numbers.size() > 3 && step(first).first > 1;
    runs.push_back(fmt::format(
        "{} at {}",
        has_gaps ? fmt::format("lanes {}, {}, …, {}", numbers[0], numbers[1], numbers.back())
                 : reports::lanes_text(numbers),
        elements));
  }
  return runs;
}

/// A question, and how much it has to teach. Below 0, it only fills a gap.
struct Ranked {
  int rank;
  Question question;
};

class LaunchQuestions {
 public:
  explicit LaunchQuestions(const Subject& subject)
      : launch_(subject.launch), terms_(terms_of(subject.task)), setting_(setting_of(subject)) {}

  void ask_for_cost(const TracedAccess& access) {
    constexpr std::size_t fewest_lanes = 8, most_runs = 4;
    std::vector<std::string> runs = runs_of_lanes(access);
    // The banks serve wider accesses by rules that take more than a minute.
    if (access.kind == "atomic" || access.lanes.size() < fewest_lanes || runs.size() > most_runs ||
        (access.is_shared && access.size > reports::bank_bytes))
      return;
    const std::string opening =
        fmt::format("Take the first time that warp {} of {} {} makes {}.", access.warp,
                    terms_.block, place_text(access.block, launch_.grid), access_text(access));
    const std::string lanes = fmt::format("Each lane takes {}{}: {}.", counted(access.size, "byte"),
                                          of_array(access), join(runs, "; "));
    const bool is_plain =
        runs.size() == 1 && access.lanes[1].offset - access.lanes[0].offset == access.size;
    if (!access.is_shared) {
      return add(
          is_plain ? access.cost != 4 : 2, "sectors",
          opening + " Which elements do its lanes use, and how many 32-byte sectors is that?",
          counted(access.cost, "sector") + ". " + lanes);
    }
    add(access.cost > 1 ? 3
        : is_plain      ? 0
                        : 2,
        "banks", opening + " Which elements do its lanes use, and is there a bank conflict?",
        fmt::format("{} {}",
                    access.cost > 1
                        ? fmt::format("Yes: one bank holds {0} different words of these, "
                                      "so it takes {0} passes.",
                                      access.cost)
                        : "No: no two different words of these share a bank.",
                    lanes));
  }

  void ask_for_last_thread(const TracedAccess& access) {
    if (access.kind != "store" || access.is_shared) return;
    const bool is_very_last = std::cmp_equal(access.last_block + 1, volume(launch_.grid)) &&
                              access.last_thread + 1 == volume(launch_.block);
    add(access.lanes.size() == 1 && volume(launch_.block) > 1 ? -1
        : is_very_last                                        ? 1
                                                              : 2,
        "last-thread",
        fmt::format("Of the {0}s that make {2}, which is the last, by {1} and then by {0}? Which "
                    "element does it write there first?",
                    terms_.thread, terms_.block, access_text(access)),
        fmt::format("It is {} {} of {} {}, and it writes {}{}.", terms_.thread,
                    place_text(access.last_thread, launch_.block), terms_.block,
                    place_text(access.last_block, launch_.grid), access.last_element,
                    of_array(access)));
  }

  void ask_for_count(const TracedAccess& access) {
    const std::int64_t threads = volume(launch_.grid) * volume(launch_.block);
    const auto is_count = [&](const TracedArgument& each) { return each.number == access.count; };
    const bool is_given =
        access.count == threads || std::ranges::any_of(launch_.arguments, is_count);
    add(access.kind == "atomic"  ? 3
        : is_given               ? -1
        : access.count > threads ? 2
                                 : 1,
        "count",
        fmt::format("How many times do all {}s together make {}? A formula will do.", terms_.thread,
                    access_text(access)),
        with_commas(access.count) + " times" +
            (access.kind == "atomic" && access.count % threads != 0
                 ? factors(access.count, volume(launch_.grid), terms_.block)
                 : factors(access.count, threads, terms_.thread)));
  }

  void ask_for_barriers(int line, std::int64_t count) {
    const std::int64_t blocks = volume(launch_.grid);
    if (count <= blocks || count % blocks != 0) return;
    add(2, "rounds",
        fmt::format("How many times does {} {} wait at the barrier on line {}{}?",
                    blocks == 1 ? "the" : "a", terms_.block, line,
                    blocks == 1 ? "" : " (the average, if blocks differ)"),
        with_commas(count / blocks) + " times.");
  }

  std::vector<Question> best_first() {
    std::ranges::stable_sort(ranked_, std::greater(), &Ranked::rank);
    std::vector<Question> questions;
    questions.reserve(ranked_.size());
    for (const Ranked& each : ranked_) questions.push_back(each.question);
    return questions;
  }

 private:
  static std::string of_array(const TracedAccess& access) {
    const int unit = access.element_size != 0 ? access.element_size : access.size;
    return (access.array.empty() ? "" : " of `" + access.array + "`") +
           (unit != access.size || unit > 8
                ? fmt::format(" (in elements of {})", counted(unit, "byte"))
                : "");
  }

  static std::string factors(std::int64_t count, std::int64_t parts, const char* noun) {
    if (parts == 1 || count % parts != 0) return ".";
    if (count == parts) return fmt::format(", as many as there are {}s.", noun);
    return fmt::format(", which is {} × {}.", counted(parts, noun), with_commas(count / parts));
  }

  /// "the load from global memory on line 14". A kernel may have its own name for an array, so the
  /// simulator's is given only to tell two apart.
  std::string access_text(const TracedAccess& access) const {
    const auto alike = [&](const TracedAccess& other) { return is_alike(access, other); };
    const std::string memory =
        std::ranges::count_if(launch_.accesses, alike) == 1
            ? fmt::format("{} memory", access.is_shared ? terms_.shared : "global")
            : fmt::format("{}`{}`", access.is_shared ? "" : "the caller's ", access.array);
    return fmt::format("the {} {} on line {}",
                       access.kind == "load"    ? "load from"
                       : access.kind == "store" ? "store to"
                                                : "atomic operation on",
                       memory, access.line);
  }

  void add(int rank, const char* kind, const std::string& text, const std::string& answer) {
    ranked_.push_back({rank, {rank < 0 ? "easy" : kind, setting_, text, answer}});
  }

  const TracedLaunch& launch_;
  Terms terms_;
  std::string setting_;
  std::vector<Ranked> ranked_;
};

/// Whether its line, its kind and its array tell it from the others, and the line shows it.
bool can_be_named(const TracedAccess& access, const TracedLaunch& launch, const Excerpt& own) {
  const auto has_its_name = [&](const TracedAccess& other) {
    return is_alike(access, other) && (other.array == access.array || access.array.empty());
  };
  if (!own.contains(access.line) || !access.is_one_request ||
      std::ranges::count_if(launch.accesses, has_its_name) != 1)
    return false;
  const std::string& line = own.at(access.line);
  if (access.kind == "atomic") return contains(line, "atom") || contains(line, "fetch_");
  const auto has = [&](const char* call) { return contains(line, call); };
  return (has("[") || has("*reinterpret_cast")) &&
         std::ranges::none_of(std::array{"tex1D", "tex2D", "_image", "asm", "memcpy",
                                         "_matrix_sync", "cub::", "cg::"},
                              has);
}

std::string finding_text(const Finding& finding, const std::string& file) {
  std::string text = "The simulator reports “" + finding.message + "”.";
  int places = 0;
  for (const Location& place : finding.locations) {
    if (place.note.empty() || ++places > 2) continue;
    const fs::path name = fs::path(place.file).filename();
    text += fmt::format(" Line {}{}: {}.", place.line, name == file ? "" : " of " + name.string(),
                        place.note);
  }
  return text;
}

}  // namespace

std::vector<Question> launch_questions(const Subject& subject, const TracedLaunch& twin,
                                       const Excerpt& own) {
  const TracedLaunch& launch = subject.launch;
  if (volume(launch.grid) <= 0 || volume(launch.block) <= 0) return {};
  const auto twin_of = [&](const TracedAccess& access) {
    const auto found = std::ranges::find_if(twin.accesses, [&](const TracedAccess& other) {
      return is_alike(access, other) && other.array == access.array;
    });
    return found == twin.accesses.end() ? nullptr : &*found;
  };
  // An input that no seed changes, such as a matrix's row lengths, may decide all that follows.
  const bool has_fixed_pattern = std::ranges::any_of(launch.accesses, [&](const auto& access) {
    const TracedAccess* other = twin_of(access);
    return !has_regular_lanes(access) && other != nullptr && other->lanes == access.lanes;
  });
  std::size_t first_fixed = SIZE_MAX;
  bool loads = false;
  for (const TracedAccess& access : launch.accesses) {
    if (access.contents == 0) continue;
    loads = true;
    const TracedAccess* other = twin_of(access);
    if (has_fixed_pattern || (other != nullptr && other->contents == access.contents))
      first_fixed = std::min(first_fixed, access.turn);
  }

  LaunchQuestions questions(subject);
  for (const TracedAccess& access : launch.accesses) {
    if (!can_be_named(access, launch, own)) continue;
    // With nothing loaded, it is long arithmetic that chooses between two stores to one array.
    const auto stores_there = [&](const TracedAccess& other) {
      return other.array == access.array;
    };
    if (!loads && std::ranges::count_if(launch.accesses, stores_there) > 1) continue;
    const TracedAccess* other = twin_of(access);
    if (other == nullptr) continue;
    if (first_fixed == SIZE_MAX && other->count == access.count) questions.ask_for_count(access);
    if (access.turn > first_fixed || addresses_of(*other) != addresses_of(access)) continue;
    questions.ask_for_cost(access);
    questions.ask_for_last_thread(access);
  }
  for (const LineCost& line : launch.lines) {
    const std::uint64_t count = count_of(line.counters, "barriers");
    const auto other = std::ranges::find(twin.lines, line.line, &LineCost::line);
    if (first_fixed == SIZE_MAX && own.contains(line.line) && without_barrier(own.at(line.line)) &&
        other != twin.lines.end() && count_of(other->counters, "barriers") == count)
      questions.ask_for_barriers(line.line, static_cast<std::int64_t>(count));
  }
  return questions.best_first();
}

std::vector<Question> host_questions(const Trace& trace, const Trace& twin, const Excerpt& code) {
  if (trace.calls.empty() || twin.calls.empty()) return {};
  const auto count = [&](const char* counter) {
    const std::uint64_t value = count_of(trace.calls[0], counter);
    return value == count_of(twin.calls[0], counter) ? static_cast<std::int64_t>(value) : -1;
  };
  const std::string setting =
      test_text(trace.test) +
      (trace.calls.size() == 1 ? ", your code is called once." : ", take your code's first call.");
  std::vector<Question> questions;
  const auto ask = [&](const char* kind, const char* text, const std::string& answer) {
    questions.push_back({kind, setting, text, answer + "."});
  };
  const auto mentions = [&](const char* word) {
    return std::ranges::any_of(code, [&](const auto& line) { return contains(line.second, word); });
  };
  constexpr std::int64_t whole_array = 1024;

  // A vector makes calls of its own, and a sort or a scan writes what nobody sees.
  if (count("library_calls") > 0 && count("launches") == 0 && !mentions("_vector")) {
    ask("calls", "How many of its library calls read or write an array on the device?",
        counted(count("library_calls"), "call"));
    const std::int64_t stored = count("global_store_bytes"),
                       copied = count("device_to_device_bytes");
    if (stored >= whole_array && copied >= 0 && !mentions("sort") && !mentions("scan")) {
      ask("writes", "About how many bytes does the device write in all, and why?",
          counted(stored + copied, "byte"));
    }
  }

  std::map<std::string, std::int64_t> launches;
  for (const TracedLaunch& launch : trace.launches) ++launches[launch.kernel];
  const auto is_own = [&](const auto& each) { return has_kernel(code, each.first); };
  if (launches.empty() || !std::ranges::all_of(launches, is_own)) return questions;
  const std::int64_t up = count("host_to_device_bytes"), down = count("device_to_host_bytes");
  if (up >= whole_array && down >= 0) {
    ask("copies", "How many bytes does it copy to the device, and how many back?",
        fmt::format("{} to the device, and {} back", counted(up, "byte"), with_commas(down)));
  }
  if (trace.calls.size() == 1 && count("launches") > 2) {
    std::vector<std::string> parts;
    parts.reserve(launches.size());
    for (const auto& [kernel, times] : launches)
      parts.push_back(fmt::format("{} of `{}`", times, kernel));
    ask("launches", "How many launches does it make, of which kernels?", join(parts));
  }
  return questions;
}

Question barrier_question(const Subject& subject, int line, const Finding& error) {
  return {"barrier", setting_of(subject),
          fmt::format("Suppose that the barrier on line {} is deleted. What can go wrong? Name two "
                      "{}s, and the element that they clash on.",
                      line, terms_of(subject.task).thread),
          fmt::format("{} Other pairs like this one are right too.",
                      finding_text(error, subject.task.file_name()))};
}

Question limit_question(const Subject& subject) {
  constexpr double clear_lead = 1.5;
  constexpr std::int64_t fewest_multiprocessors = 40;
  const Estimate& estimate = subject.launch.estimate.value();
  std::vector<std::pair<double, std::string>> parts;
  for (const auto& [limit, microseconds] : estimate.limits) {
    if (limit == "launch") continue;
    parts.emplace_back(microseconds, fmt::format("{} ({})", reports::limit_in_words(limit),
                                                 reports::duration(microseconds / 1e6)));
  }
  std::ranges::sort(parts, std::greater());
  std::string answer = "The time model says " + parts.at(0).second;
  if (estimate.limit == "dram")
    answer += fmt::format(", for about {} MB", reports::figure(estimate.dram_bytes / 1e6));
  if (!estimate.lines.empty() && estimate.lines[0].share > 0.7)
    answer += fmt::format(", mostly on line {}", estimate.lines[0].line);
  std::vector<std::string> close;
  for (std::size_t i = 1; i < parts.size() && clear_lead * parts[i].first > parts[0].first; ++i)
    close.push_back(parts[i].second);
  answer += close.empty() ? ". Well behind it is " + parts.at(1).second + "."
                          : ". Close behind, and so right too: " + join(close, "; ") + ".";
  if (volume(subject.launch.grid) < fewest_multiprocessors)
    answer += " “Too few blocks to fill the card” is also right.";
  return {
      "limit", setting_of(subject),
      fmt::format("What limits this launch on an {}, and why: main memory, the L2 cache, L1 and "
                  "shared memory, instructions, {}atomics, starting blocks, or latency?",
                  estimate.gpu_name, estimate.on_tensor_cores ? "tensor cores, " : ""),
      answer};
}

std::optional<Question> fault_question(const TaskResult& result) {
  const TestResult* test = result.failed_test();
  if (test == nullptr || !result.failure) return std::nullopt;
  const auto finding =
      std::ranges::find(result.findings, result.failure->message, &Finding::message);
  if (finding == result.findings.end() || finding->kind == "unsupported" ||
      finding->locations.empty() || finding->locations[0].file != result.source.path)
    return std::nullopt;
  return Question{"fault", test_text(test->name) + ", your code fails.",
                  fmt::format("What goes wrong on line {}, and how would you fix it?",
                              finding->locations[0].line),
                  finding_text(*finding, result.source.path) + " " + finding->advice};
}

}  // namespace gpulab::classroom
