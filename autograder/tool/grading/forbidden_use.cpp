#include "grading/forbidden_use.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "grading/source_text.hpp"

namespace gpulab::tool {
namespace {

/// Each word of the task's own code, with the lines that it is on.
using WordLines = std::map<std::string, std::vector<int>>;

bool is_assembly_word(const std::string& word) {
  return word == "asm" || word == "__asm" || word == "__asm__";
}

/// These leave no trace in an object, or one that the compiler leaves too.
bool is_internal_word(std::string_view word) {
  return std::ranges::any_of(
      std::array{"gpulab_sim", "__tsan_", "__ubsan_", "no_sanitize", "disable_sanitizer"},
      [&](const char* part) { return contains(word, part); });
}

/// The source with each continued line joined to the next.
std::string joined_code(std::string_view source) {
  std::string text;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const std::size_t next =
        source[i] == '\\' ? source.find_first_not_of(" \t", i + 1) : source.npos;
    if (next != source.npos && source[next] == '\n') {
      i = next;
    } else {
      text += source[i];
    }
  }
  return text;
}

/// Preprocessing takes time, and few tasks have any way to spell these words.
bool may_have_hidden_words(const std::string& code) {
  return is_internal_word(code) ||
         std::ranges::any_of(std::array{"asm", "syscall", "##", "%:", "_CAT", "_CONCAT", "_JOIN"},
                             [&](const char* part) { return contains(code, part); });
}

/// The first line such as `# 1 "stdio.h" 3`, by which code could pass for a header's, or 0.
int line_marker_in(const std::string& code) {
  int number = 0;
  for (const std::string& line : split_lines(without_comments(code))) {
    ++number;
    char quote = 0;
    for (const char* form : {" # %*d %c", " %%: %*d %c"}) {
      if (std::sscanf(line.c_str(), form, &quote) == 1 && quote == '"') return number;
    }
  }
  return 0;
}

void add_words(std::string_view text, int line, WordLines& words) {
  std::string word;
  for (const char c : std::string(text) + ' ') {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      word += c;
    } else if (!word.empty()) {
      words[std::exchange(word, "")].push_back(line);
    }
  }
}

/// Leaves out what comes from headers and from system headers' macros. A task may include itself.
WordLines own_words(const std::string& preprocessed, const std::string& file_name) {
  WordLines words;
  int line = 0;
  int depth = 0;
  bool is_system = false;
  bool includes_itself = false;
  for (const std::string& text : split_lines(preprocessed)) {
    if (std::sscanf(text.c_str(), "# %d \"", &line) == 1) {
      // The flags after the name: 1 enters a file, 2 returns from one, and 3 is for the system's.
      const std::string flags = text.substr(text.rfind('"') + 1);
      depth += (contains(flags, "1") ? 1 : 0) - (contains(flags, "2") ? 1 : 0);
      is_system = contains(flags, "3");
      const std::string_view path = std::string_view(text).substr(0, text.rfind('"'));
      includes_itself |= contains(flags, "1") &&
                         (path.ends_with('"' + file_name) || path.ends_with('/' + file_name));
    } else {
      if (includes_itself || (depth == 0 && !is_system)) add_words(text, line, words);
      ++line;
    }
  }
  return words;
}

/// Whether the assembly that starts at this line is only that of <iostream>, from g++ 13 on.
/// Unlike clang, g++ does not always mark its end, so what follows counts if the source has it.
bool is_from_iostream(const std::vector<std::string>& lines, std::size_t i,
                      const std::string& source) {
  if (!lines[i].ends_with("_ZSt21ios_base_library_initv")) return false;
  const bool is_clang = contains(lines[i - 1], "Start of");
  for (++i; i < lines.size(); ++i) {
    const std::string_view next = trim(lines[i]);
    if (!next.empty()) return is_clang ? contains(next, "End of") : !contains(source, next);
  }
  return true;
}

/// The line of the first inline assembly that can run, or 0. gpulab-simcc has replaced a kernel's.
int assembly_line(const CompiledTask& task, const std::vector<int>& candidates) {
  std::set<std::string> unreachable;
  for (const ObjectFile::Section& section : task.object.sections()) {
    if (section.is_code && !section.is_reachable) unreachable.insert(section.name);
  }
  const std::vector<std::string> lines = split_lines(task.compile_to("-S"));
  bool can_run = true;
  int line = 0;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    const std::string_view text = trim(lines[i]);
    if (text == ".text") can_run = true;
    if (text.starts_with(".section")) {
      can_run = !unreachable.contains(std::string(trim(text.substr(8, text.find(',') - 8))));
    }
    std::sscanf(lines[i].c_str(), " .loc %*d %d", &line);
    const bool opens = text == "#APP" || text == "//APP" || contains(text, "Start of file scope");
    if (!opens || !can_run || lines[i + 1].ends_with("NO_APP")) continue;
    if (is_from_iostream(lines, i + 1, task.source)) continue;
    return std::ranges::count(candidates, line) > 0 ? line : candidates.front();
  }
  return 0;
}

class Search {
 public:
  Search(const CompiledTask& task, const Runner& run) : task_(task), run_(run) {
    const std::string code = joined_code(task.source);
    if (task.compile_to && may_have_hidden_words(code)) {
      words_ = own_words(task.compile_to("-E"), task.file_name);
      line_marker_ = line_marker_in(code);
    }
  }

  std::optional<Failure> in_words() const {
    if (line_marker_ > 0) {
      return failure("has a preprocessor's line marker", "Hand in the source as you wrote it.",
                     line_marker_);
    }
    std::vector<int> assembly;
    for (const auto& [word, lines] : words_) {
      if (is_internal_word(word)) return used({word, subject::internals}, lines.front());
      if (is_assembly_word(word)) assembly.insert(assembly.end(), lines.begin(), lines.end());
    }
    const int line = assembly.empty() ? 0 : assembly_line(task_, assembly);
    if (line > 0) return used({"asm", subject::assembly}, line);
    return std::nullopt;
  }

  std::optional<Failure> in_uses() const {
    std::set<std::string> harmless;
    for (const ObjectFile::Use& use : task_.object.uses()) {
      if (harmless.contains(use.name)) continue;
      const std::optional<ForbiddenName> name = forbidden_to_use(use.name);
      // The C++ library's headers use syscall() to wait for a latch, a barrier or an atomic.
      if (!name || (use.name == "syscall" && !words_.contains(use.name))) {
        harmless.insert(use.name);
      } else if (!task_.allows(*name, section(use.address).name)) {
        return used(*name, line_reaching(use.address, name->name));
      }
    }
    return std::nullopt;
  }

  std::optional<Failure> in_definitions() const {
    for (const ObjectFile::Symbol& symbol : task_.object.symbols()) {
      if (symbol.address.section == 0) continue;
      const ObjectFile::Section& home = section(symbol.address);
      const auto line = [&] { return line_reaching(symbol.address, source_name(symbol.name)); };
      if (symbol.is_data && home.is_code && home.is_reachable) {
        return used({source_name(symbol.name), subject::assembly}, line());
      }
      if (symbol.is_data && home.name.starts_with(".preinit_array")) {
        return used({".preinit_array", subject::internals}, line_of(task_.source, home.name));
      }
      if (!symbol.is_local && replaces_ours(symbol)) {
        return failure(
            fmt::format("defines `{}`, which would replace a function that the tests use",
                        source_name(symbol.name)),
            "Give it another name.", line());
      }
    }
    return std::nullopt;
  }

 private:
  const ObjectFile::Section& section(ObjectFile::Address address) const {
    return task_.object.sections()[address.section];
  }

  bool replaces_ours(const ObjectFile::Symbol& symbol) const {
    const std::string& name = symbol.name;
    if (is_hook(name)) return true;
    // Inline C++ functions come from headers that the harness may have read too.
    if (!section(symbol.address).is_code || (symbol.is_inline && name.starts_with("_Z"))) {
      return false;
    }
    if (task_.imports.of_harness.contains(name)) return name != "main";
    // The tests import the task's own functions too. The C and C++ libraries are loaded here.
    return task_.imports.of_tests.contains(name) &&
           (is_internal(name) || dlsym(RTLD_DEFAULT, name.c_str()) != nullptr);
  }

  /// The task's line at this address, or else that of the call which leads there.
  int line_reaching(ObjectFile::Address address, const std::string& name) const {
    constexpr int most_calls = 16;
    std::optional<ObjectFile::Address> at = address;
    for (int call = 0; at && call < most_calls; ++call, at = section(*at).reached_from) {
      const auto found = line_at(
          task_.object_path, {"--section=" + section(*at).name, fmt::format("{:#x}", at->offset)},
          {task_.file_name}, run_);
      if (found) return found->line;
    }
    return line_of(task_.source, name.substr(name.rfind(':') + 1));
  }

  Failure failure(const std::string& message, const char* advice, int line) const {
    Failure result{.kind = "forbidden", .message = message, .advice = advice};
    if (line > 0) result.locations.push_back({task_.file_name, line});
    return result;
  }

  Failure used(const ForbiddenName& use, int line) const {
    return failure(fmt::format("uses `{}`, but a task may not use {}", use.name, use.subject),
                   "Take it out: a task needs only its arguments. To debug, use printf().", line);
  }

  const CompiledTask& task_;
  const Runner& run_;
  WordLines words_;
  int line_marker_ = 0;
};

}  // namespace

std::optional<Failure> find_forbidden_use(const CompiledTask& task, const Runner& run) {
  const Search search(task, run);
  if (std::optional<Failure> found = search.in_definitions()) return found;
  if (std::optional<Failure> found = search.in_uses()) return found;
  return search.in_words();
}

}  // namespace gpulab::tool
