#include "grading/missing_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/source_text.hpp"

namespace gpulab::tool {
namespace {

bool has_word(std::string_view code, std::string_view word) {
  const auto is_in_word = [&](std::size_t at) {
    return at < code.size() &&
           (std::isalnum(static_cast<unsigned char>(code[at])) || code[at] == '_');
  };
  for (std::size_t at = code.find(word); at != code.npos; at = code.find(word, at + 1)) {
    if (!is_in_word(at - 1) && !is_in_word(at + word.size())) return true;
  }
  return false;
}

/// The `f` of "void space::f<int>(float*)".
std::string bare_name(const std::string& symbol) {
  const std::string name = symbol.substr(0, symbol.find_first_of("(<["));
  return name.substr(name.find_last_of(": ") + 1);
}

/// The files beside the program's own that mention the name. One with a `main` is another program.
std::vector<std::string> files_with(const std::vector<std::string>& files,
                                    const std::string& name) {
  std::vector<std::string> found;
  for (const std::string& given : files) {
    for (const fs::path& file :
         files_in(fs::absolute(given).parent_path(), {".cu", ".cpp", ".cc", ".cxx", ".c"})) {
      const auto is_it = [&](const std::string& other) { return fs::equivalent(file, other); };
      if (std::ranges::any_of(files, is_it) || std::ranges::any_of(found, is_it)) continue;
      const std::string code = without_comments(read_file(file));
      if (has_word(code, name) && !has_word(code, "main"))
        found.push_back(display_path(file.lexically_normal()));
    }
  }
  return found;
}

}  // namespace

void name_missing_source(const std::vector<std::string>& files, const std::string& symbol,
                         Failure& failure) {
  if (symbol == "main") {
    failure.advice =
        "If `main` is in another file, give `run` that file too. For a lab's task, use `check`.";
    return;
  }
  std::vector<std::string> others;
  try {
    others = files_with(files, bare_name(symbol));
  } catch (const Error&) {  // A file that cannot be read only costs the hint.
    others.clear();
  }
  failure.message += others.empty()
                         ? ". Is a source file missing?"
                         : fmt::format(". Is {} missing from the command?", join(others, " or "));
  std::string command = "run";
  for (const std::string& file : files) command += " " + shell_quote(file);
  failure.advice = fmt::format(
      "Give every source file of the program, as in `{} {}`. Including a header is not enough. A "
      "library needs -l NAME.\n"
      "If no file is missing, compare the definition with the declaration. {}",
      command, others.empty() ? "other.cu" : shell_quote(others.front()), failure.advice);
}

}  // namespace gpulab::tool
