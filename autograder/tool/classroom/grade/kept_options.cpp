#include "classroom/grade/kept_options.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

const std::map<std::string, fs::path GradeOptions::*> file_options = {
    {"course", &GradeOptions::course_file},
    {"gradebook", &GradeOptions::gradebook},
    {"mapping", &GradeOptions::mapping}};

}  // namespace

GradeOptions with_kept_options(GradeOptions options,
                               const std::map<std::string, std::string>& kept) {
  std::string taken;
  for (const auto& [name, member] : file_options) {
    fs::path& file = options.*member;
    if (file.empty() && kept.contains(name)) {
      file = fs::weakly_canonical(fs::canonical(options.out) / kept.at(name));
      taken += fmt::format(" --{} {}", name, shell_quote(display_path(file)));
      if (fs::exists(file)) continue;
      throw Error(fmt::format(
          "the last run here had --{0} {1}, which is not there now. Give --{0} its new place, or "
          "`--{0} none` to go without.",
          name, display_path(file)));
    }
    if (file == "none") file.clear();
  }
  const auto take = [&](const char* name, std::string& value) {
    if (!value.empty() || !kept.contains(name)) return;
    value = kept.at(name);
    taken += fmt::format(" --{} {}", name, shell_quote(value));
  };
  if (!options.gradebook.empty()) take("column", options.column);
  take("device", options.device);
  if (!taken.empty()) fmt::print(stderr, "gpulab: as in the last run:{}\n", taken);
  return options;
}

std::map<std::string, std::string> options_to_keep(const GradeOptions& options,
                                                   const ResultsFolder& results) {
  std::map<std::string, std::string> kept;
  for (const auto& [name, member] : file_options) {
    if (!(options.*member).empty()) kept[name] = results.relative(options.*member);
  }
  if (!options.column.empty()) kept["column"] = options.column;
  if (options.device == "gpu") kept["device"] = "gpu";
  return kept;
}

}  // namespace gpulab::classroom
