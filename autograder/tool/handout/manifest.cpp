#include "handout/manifest.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <set>

#include "base/toml_table.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {
using namespace tool;

std::vector<std::string> Manifest::labs() const {
  std::set<std::string> names;
  for (const auto& [path, record] : files) names.insert(record.lab);
  names.erase("");
  return {names.begin(), names.end()};
}

std::string Manifest::digest_of(const std::string& path) const {
  const auto found = files.find(path);
  return found == files.end() ? "" : found->second.digest;
}

std::string Manifest::date() const {
  const std::time_t seconds = released / 1000;
  std::tm parts = {};
  gmtime_r(&seconds, &parts);
  std::array<char, 64> text = {};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S UTC", &parts);
  return text.data();
}

std::string Manifest::text() const {
  std::string text = fmt::format(
      "# What this handout held when it was written. `./gpulab update` needs it: do not edit it.\n"
      "format = 1\nreleased = {}  # {}\n",
      released, date());
  if (files.empty()) return text;
  text += "files = [\n";
  for (const auto& [path, record] : files) {
    text +=
        fmt::format("  {{ path = {}, digest = \"{}\"{}{} }},\n", toml_string(path), record.digest,
                    record.lab.empty() ? "" : ", lab = " + toml_string(record.lab),
                    record.work ? ", work = true" : "");
  }
  return text + "]\n";
}

std::optional<Manifest> load_manifest(const fs::path& folder) {
  if (!is_taken(folder / manifest_name)) return std::nullopt;
  const TomlTable top = TomlTable::load(folder / manifest_name, {"format", "released", "files"});
  top.require({"format", "released"});
  if (top.integer("format", 1, 1000) != 1) {
    top.reject("format", "this needs a newer gpulab. Run the new handout's own, with --into DIR");
  }
  Manifest manifest{top.integer("released", 0, 1'000'000'000'000'000).value_or(0)};
  for (const TomlTable& entry : top.tables("files", {"path", "digest", "lab", "work"})) {
    entry.require({"path", "digest"});
    const std::string path = entry.text("path");
    if (!stays_inside(path)) entry.reject("path", "this path leads out of the handout");
    manifest.files[path] = {entry.text("digest"), entry.flag("work"), entry.text("lab")};
  }
  return manifest;
}

}  // namespace gpulab::handout
