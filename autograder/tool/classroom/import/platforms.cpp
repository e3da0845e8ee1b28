#include "classroom/import/platforms.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <regex>

#include "base/error.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
namespace {

constexpr std::array<std::string_view, 6> platform_names = {
    "folders", "canvas", "moodle", "blackboard", "brightspace", "gradescope"};

/// `start` captures the name, the late mark and the user. Attachments are numbered in the order of
/// their upload.
std::regex canvas_pattern(const std::string& start) {
  return std::regex(start + R"(_(?:(\d+)_([^/]+)/?|(?:text|link)\.html))");
}

std::optional<Upload> match_canvas(const std::string& top, const std::regex& pattern) {
  std::smatch part;
  if (!std::regex_match(top, part, pattern)) return {};
  return Upload{.owners = {{part[3], part[1]}},
                .file = part[5],
                .series = original_name(part[5]),
                .time = fmt::format("{:0>20}", part.str(4)),
                .late = part[2].matched};
}

/// NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE.
std::optional<Upload> parse_canvas(const std::string& top) {
  static const std::regex named = canvas_pattern(R"(([^/]*?)(_LATE|_late)?_(\d+))");
  static const std::regex anonymous = canvas_pattern(R"(()(LATE_)?anon_([A-Za-z0-9]+))");
  std::optional<Upload> upload = match_canvas(top, anonymous);
  if (upload) upload->owners[0].name = anonymous_name;
  return upload ? upload : match_canvas(top, named);
}

/// NAME_PARTICIPANT_assignsubmission_KIND, as a folder or followed by _FILE.
std::optional<Upload> parse_moodle(const std::string& top) {
  static const std::regex pattern(R"((.*?)_(\d+)_assignsubmission_[a-z]+(?:_?/|_([^/]+)/?))");
  std::smatch part;
  if (!std::regex_match(top, part, pattern)) return {};
  return Upload{{{part[2], part[1]}}, part[3]};
}

/// ASSIGNMENT_USERNAME_attempt_TIME_FILE, and a receipt that ends in TIME.txt.
std::optional<Upload> parse_blackboard(const std::string& top) {
  static const std::regex pattern(R"((.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_([^/]+)/?))");
  std::smatch part;
  if (!std::regex_match(top, part, pattern)) return {};
  // Either half may hold underscores, so the id is ASSIGNMENT_USERNAME until all are known.
  std::string time = part[2];
  time[10] = ' ';
  time[13] = time[16] = ':';
  return Upload{.owners = {{part[1]}}, .file = part[3], .time = time, .handed_in = time};
}

/// "Sep 20, 2024 935 PM" or "20 September 2024 2135". Empty for other languages.
std::string brightspace_time(const std::string& text) {
  static const std::regex pattern(
      R"((?:([a-z]{3})[a-z.]* (\d\d?)|(\d\d?) ([a-z]{3})[a-z.]*),? (\d{4}) (\d\d?)[:_]?(\d\d)(?: ?([ap])\.?m\.?)?)");
  const std::string folded = folded_name(text);
  std::smatch part;
  if (!std::regex_match(folded, part, pattern)) return "";
  const std::size_t month = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec")
                                .find(part.str(1) + part.str(4));
  if (month == std::string_view::npos) return "";
  int hour = std::stoi(part[6]);
  if (part[8].matched) hour = hour % 12 + (part[8] == "p" ? 12 : 0);
  return fmt::format("{}-{:02}-{:0>2} {:02}:{}", part.str(5), month / 4 + 1,
                     part.str(2) + part.str(3), hour, part.str(7));
}

/// USER-ASSIGNMENT - NAME - TIME, as a folder or followed by " - FILE".
std::optional<Upload> parse_brightspace(const std::string& top) {
  static const std::regex pattern(R"((\d+)-\d+ - (.+?) ?- ([^-]*\d{4}[^-/]*?)(?:/| - ([^/]+)/?))");
  std::smatch part;
  if (!std::regex_match(top, part, pattern)) return {};
  const std::string time = brightspace_time(part[3]);
  return Upload{.owners = {{part[1], part[2]}}, .file = part[4], .time = time, .handed_in = time};
}

std::optional<Upload> parse_gradescope(const std::string& top) {
  static const std::regex pattern(R"(submission_\d+/)");
  return std::regex_match(top, pattern) ? std::optional(Upload{}) : std::nullopt;
}

std::optional<Upload> parse_folder(const std::string& top) {
  const bool is_folder = top.ends_with('/');
  if (top == "../" || (!is_folder && !is_archive_name(top))) return {};
  const std::string id = is_folder ? top.substr(0, top.size() - 1) : without_archive_extension(top);
  return Upload{{{id, id}}, is_folder ? "" : top};
}

std::string yaml_text(const YAML::Node& node, const char* key) {
  return node[key] && node[key].IsScalar() ? clean_name(node[key].Scalar()) : "";
}

}  // namespace

std::string platform_name(Platform platform) {
  return std::string(platform_names.at(static_cast<std::size_t>(platform)));
}

Platform platform_called(const std::string& name) {
  const auto* const found = std::ranges::find(platform_names, name);
  if (found == platform_names.end()) throw tool::Error("there is no platform `" + name + "`");
  return static_cast<Platform>(found - platform_names.begin());
}

std::optional<Upload> parse_upload(Platform platform, const std::string& top) {
  constexpr std::array parsers = {parse_folder,     parse_canvas,      parse_moodle,
                                  parse_blackboard, parse_brightspace, parse_gradescope};
  return parsers.at(static_cast<std::size_t>(platform))(top);
}

std::optional<Upload> parse_canvas_group(const std::string& top) {
  // Canvas takes any other number out of a name.
  static const std::regex numbered = canvas_pattern(R"(([^/]*?_\d+)(_LATE)?_(\d+))");
  const std::optional<Upload> first = parse_canvas(top), second = match_canvas(top, numbered);
  if (!first || !second) return {};
  const Student& user = first->owners[0];
  return second->owners[0].name == user.name + "_" + user.id ? second : std::nullopt;
}

Platform detect_platform(const std::vector<std::string>& tops) {
  if (std::ranges::count(tops, gradescope_metadata_name) > 0) {
    return Platform::gradescope;
  }
  // Canvas has the loosest pattern, which a student's own file name can complete on the others.
  for (const Platform platform :
       {Platform::moodle, Platform::blackboard, Platform::brightspace, Platform::canvas}) {
    const auto fits = [&](const std::string& top) {
      return parse_upload(platform, top).has_value();
    };
    const auto count = std::ranges::count_if(tops, fits);
    if (count > 0 && 2 * count >= std::ssize(tops)) return platform;
  }
  return Platform::folders;
}

std::map<std::string, Upload> parse_gradescope_metadata(const std::string& yaml) {
  std::map<std::string, Upload> uploads;
  try {
    for (const auto& submission : YAML::Load(yaml)) {
      Upload& upload = uploads[submission.first.as<std::string>() + "/"];
      upload.time = upload.handed_in = yaml_text(submission.second, ":created_at");
      for (const auto& person : submission.second[":submitters"]) {
        std::string id = yaml_text(person, ":sid");
        if (id.empty()) id = yaml_text(person, ":email");
        if (!id.empty()) upload.owners.push_back({id, yaml_text(person, ":name")});
      }
    }
  } catch (const YAML::Exception& error) {
    throw tool::Error(fmt::format("{}: {}", gradescope_metadata_name, error.what()));
  }
  return uploads;
}

}  // namespace gpulab::classroom
