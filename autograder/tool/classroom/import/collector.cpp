#include "classroom/import/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/cache.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

// For each student. docs/grading.md states them.
constexpr std::uint64_t most_source_bytes = 1 << 20;
constexpr std::uint64_t most_written_bytes = 32 << 20;
constexpr std::uint64_t most_archive_bytes = 128 << 20;
constexpr std::uint64_t most_unpacked_bytes = 512 << 20;
constexpr std::size_t most_entries = 20'000;
constexpr std::size_t most_sources = 200;
constexpr int most_depth = 3;

constexpr std::size_t most_listed = 10;

[[noreturn]] void too_many_entries() {
  throw Unreadable(fmt::format("it holds more than {} files", most_entries));
}

void read_up_to(const Entry& entry, std::uint64_t most, const ByteSink& sink) {
  std::uint64_t total = 0;
  const auto require_fit = [&](std::uint64_t size) {
    if (size > most) throw Unreadable(fmt::format("it is larger than {} MiB", most >> 20));
  };
  require_fit(entry.size);
  entry.read([&](std::string_view bytes) {
    require_fit(total += bytes.size());
    sink(bytes);
  });
}

/// Also counts a zip's directory, which libarchive would read into memory whole.
void spool_archive(const Entry& entry, const fs::path& copy) {
  constexpr std::string_view mark = "PK\1\2";
  std::size_t listed = 0;
  std::ofstream file(copy, std::ios::binary);
  read_up_to(entry, most_archive_bytes, [&](std::string_view bytes) {
    for (std::size_t at = bytes.find(mark); at != bytes.npos; at = bytes.find(mark, at + 1)) {
      if (++listed > most_entries) too_many_entries();
    }
    if (!file.write(bytes.data(), std::ssize(bytes)).flush()) {
      throw Error(fmt::format("cannot write {}: {}", copy.string(), std::strerror(errno)));
    }
  });
}

/// Whether a folder on the path marks it as a part of the repository where no work on this lab is.
bool is_elsewhere_in_course(const std::vector<std::string>& parts, const Lab& lab) {
  static const std::vector<std::string> tool_folders = {
      "classroom", "cli",      "grading",   "handout", "harness",
      "reports",   "runtimes", "simulator", "studio",  "tool"};
  // A task in C++ has the name of its own tests.
  if (parts.size() > 1 && parts[parts.size() - 2] == "tests" && parts.back().ends_with(".cpp"))
    return true;
  for (std::size_t i = 0; i + 2 < parts.size(); ++i) {
    const std::string& next = parts[i + 1];
    const bool is_lab =
        next.size() > 3 && next.find_first_not_of("0123456789") == 2 && next[2] == '-';
    if (is_lab && (parts[i] == "solutions" || (parts[i] == "labs" && next != lab.name)))
      return true;
    if (parts[i] == "lectures" && next == "examples") return true;
    if (parts[i] == "autograder" && contains(tool_folders, next)) return true;
    if (parts[i] == "common" && (next == "include" || parts[i + 2] == "include")) return true;
    if (parts[i].starts_with("build") && next == "cache") return true;
  }
  return false;
}

void add_limited(std::vector<std::string>& list, const std::string& item) {
  if (list.size() < most_listed) list.push_back(item);
}

}  // namespace

std::string wanted_as(const std::string& name, const Lab& lab) {
  std::vector<std::pair<std::string, std::string>> wanted;
  for (const Task& task : lab.tasks) wanted.emplace_back(task.file_name(), task.name);
  for (const Written& written : lab.written) wanted.emplace_back(written.file, written.file);
  wanted.emplace_back(packing_slip_name, packing_slip_name);
  const std::string folded = folded_name(name);
  std::string copied;
  for (const auto& [file, key] : wanted) {
    const std::string own = folded_name(file);
    if (folded == own) return key;
    if (folded.starts_with(own.substr(0, own.find('.'))) && original_name(name) == own)
      copied = key;
  }
  return copied;
}

// `update` leaves a newer skeleton beside a task, as TASK.cu.new.
bool is_source_name(const std::string& name, const Lab& lab) {
  const std::string folded = folded_name(name);
  if (folded.starts_with("bench.") || folded.starts_with("view.") || folded.ends_with(".new"))
    return false;
  return std::ranges::any_of(
      lab.tasks, [&](const Task& task) { return contains(folded + ".", task.extension + "."); });
}

std::string digest_of(std::string_view bytes) {
  return Key().add(trim(decode_text(bytes, CodePage::latin1).value_or(std::string(bytes)))).text();
}

std::vector<const MappingRule*> CollectorContext::rules_for(const std::string& path) {
  std::vector<const MappingRule*> found;
  for (const MappingRule& rule : rules) {
    if (rule.covers(path)) found.push_back(&rule);
  }
  used_rules.insert(found.begin(), found.end());
  return found;
}

void Collector::add(const Upload& upload, const Entry& entry, const std::string& own_path) {
  const auto is_same = [&](const Haul& haul) {
    return haul.upload.series == upload.series && haul.upload.time == upload.time;
  };
  auto haul = std::ranges::find_if(hauls_, is_same);
  if (haul == hauls_.end()) haul = hauls_.insert(haul, Haul{upload});
  take(*haul, entry, own_path, 0);
}

void Collector::take(Haul& haul, const Entry& entry, const std::string& own_path, int depth) {
  const std::vector<std::string> parts = path_parts(own_path);
  const std::string name = parts.empty() ? "" : parts.back();
  const bool is_archive = is_archive_name(name);
  Candidate candidate{.task = "",
                      .file = {},
                      .in_lab_folder = contains(parts, context_.lab.name),
                      .handed_in = haul.upload.handed_in};
  for (const MappingRule* rule : context_.rules_for(entry.path)) {
    if (rule->ignore) return;
    if (rule->task.empty() || is_archive) continue;
    candidate.task = rule->task;
    candidate.mapped = true;
  }
  if (!candidate.mapped) {
    if (std::ranges::any_of(parts, is_litter)) return;
    if (is_elsewhere_in_course(parts, context_.lab)) return;
    candidate.task = wanted_as(name, context_.lab);
    if (candidate.task.empty() && !context_.other_labs.empty()) {
      const auto other = context_.other_labs.find(original_name(name));
      if (other != context_.other_labs.end()) haul.other_lab = other->second;
    }
  }
  try {
    if (!entry.refusal.empty()) throw Unreadable(entry.refusal);
    if (entry.is_folder()) return;
    if (is_archive) {
      take_archive(haul, entry, own_path, depth + 1);
    } else if (!candidate.task.empty()) {
      candidate.file = take_source(entry, contains(context_.lab.task_names(), candidate.task));
      haul.candidates.push_back(candidate);
    } else if (is_source_name(name, context_.lab)) {
      add_limited(haul.other_sources, entry.path);
    }
  } catch (const Unreadable& reason) {
    add_limited(haul.refusals, fmt::format("`{}` was refused: {}.", entry.path, reason.what()));
    haul.may_hide_work |=
        is_archive || entry.is_folder() || contains(context_.lab.task_names(), candidate.task);
  }
}

void Collector::take_archive(Haul& haul, const Entry& entry, const std::string& own_path,
                             int depth) {
  if (depth > most_depth) {
    throw Unreadable(fmt::format("archives may be nested only {} deep", most_depth));
  }
  const auto count = [&](std::uint64_t bytes) {
    if (++entries_ > most_entries) too_many_entries();
    unpacked_bytes_ += std::min(bytes, most_unpacked_bytes + 1);
    if (unpacked_bytes_ > most_unpacked_bytes) {
      throw Unreadable(fmt::format("it unpacks to more than {} MiB", most_unpacked_bytes >> 20));
    }
  };
  const TemporaryFolder folder(context_.scratch);
  const fs::path copy = folder.path() / "archive";
  count(0);
  spool_archive(entry, copy);
  count(fs::file_size(copy));

  // Nothing counts from an archive that fails part of the way through.
  Haul more = haul;
  for_each_entry(copy, [&](Entry inner) {
    count(inner.size);
    const std::string tail = "/" + inner.path;
    inner.path = entry.path + tail;
    take(more, inner, own_path + tail, depth);
  });
  haul = more;
}

TaskFile Collector::take_source(const Entry& entry, bool is_task) {
  if (++sources_ > most_sources) {
    throw Unreadable(fmt::format("more than {} files have a task's name", most_sources));
  }
  std::string bytes;
  read_up_to(entry, is_task ? most_source_bytes : most_written_bytes,
             [&](std::string_view more) { bytes += more; });
  const fs::path copy = context_.scratch / std::to_string(context_.files_written++);
  if ((kept_bytes_ += bytes.size()) > most_unpacked_bytes) {
    throw Unreadable(fmt::format("the work is larger than {} MiB", most_unpacked_bytes >> 20));
  }
  write_file(copy, bytes);
  return {entry.path, copy, digest_of(bytes)};
}

}  // namespace gpulab::classroom
