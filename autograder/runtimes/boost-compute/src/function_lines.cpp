// The preprocessor turns the body of a BOOST_COMPUTE_FUNCTION into one long line. This gives it its
// lines back, so that build logs and findings can name them.
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "gpulab/task_file.hpp"

namespace gpulab::boost_compute {
namespace {

/// Source without its comments and spaces, and the line of each character that is left.
struct Squeezed {
  std::string text;
  std::vector<int> lines;
};

Squeezed squeeze(std::string_view source) {
  Squeezed result;
  int line = 1;
  while (!source.empty()) {
    std::size_t length = 1;
    if (source.starts_with("//")) {
      length = source.find('\n');
    } else if (source.starts_with("/*")) {
      length = std::min(source.find("*/", 2), source.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(source[0])) == 0) {
      result.text += source[0];
      result.lines.push_back(line);
    }
    const std::string_view passed = source.substr(0, length);
    line += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
    source.remove_prefix(passed.size());
  }
  return result;
}

}  // namespace

std::string with_lines(const std::string& body, const std::string& path) {
  // Real devices cache what they build, and should not start over when a line moves.
  const char* pass = std::getenv("GPULAB_PASS");
  if (pass != nullptr && (pass == std::string("cpu") || pass == std::string("gpu"))) return body;

  const std::string name = path.substr(path.rfind('/') + 1);
  std::ostringstream text;
  text << std::ifstream(gpulab::task_file(name)).rdbuf();
  const Squeezed file = squeeze(text.str());
  const std::string wanted = squeeze(body).text;
  std::size_t at = file.text.find(wanted);
  if (wanted.empty() || at == std::string::npos) return body;

  int line = file.lines[at];
  std::string result = "\n#line " + std::to_string(line) + " \"" + name + "\"\n";
  const std::size_t end = at + wanted.size();
  for (const char c : body) {
    if (c != ' ') {
      ++at;
    } else if (at < end && file.lines[at] > line) {
      result.append(file.lines[at] - line, '\n');
      line = file.lines[at];
    }
    result += c;
  }
  return result + "\n#line 1 \"generated\"\n";
}

}  // namespace gpulab::boost_compute
