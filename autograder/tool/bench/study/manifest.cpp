#include "bench/study/manifest.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/toml_table.hpp"

namespace gpulab::study {
using tool::TomlTable;
namespace {

std::string take_name(const TomlTable& table, Args& taken) {
  const std::string name = table.text("name");
  if (!is_plain_name(name)) {
    table.reject("name", "a name must be of lowercase letters, digits and underscores");
  }
  if (tool::contains(taken, name)) table.reject("name", fmt::format("`{}` occurs twice", name));
  return taken.emplace_back(name);
}

void require_files(const TomlTable& table, const char* key, const Args& names,
                   const Manifest& manifest) {
  for (const std::string& name : names) {
    const std::string file = name.substr(0, name.find('='));
    if (!is_regular_file(manifest.folder / file)) table.reject(key, "there is no file " + file);
  }
}

Recipe read_recipe(const TomlTable& table, const Manifest& manifest, const Args& kernels,
                   Args& platforms) {
  table.require({"name", "title", "program"});
  Recipe recipe{
      {take_name(table, platforms), table.text("title"), table.text("about"), table.flag("rival")},
      table.text("cure"),
      table.texts("packages"),
      table.texts("environment"),
      table.texts("files"),
      table.texts("counted"),
      {}};
  require_files(table, "files", recipe.files, manifest);
  require_files(table, "counted", recipe.counted, manifest);
  for (const std::string& setting : recipe.environment) {
    if (!tool::contains(setting, "=")) table.reject("environment", "write each as NAME=VALUE");
  }
  for (const TomlTable& program :
       table.tables("program", {"source", "kernels", "flags", "lab", "tasks"})) {
    program.require({"source", "kernels"});
    require_files(program, "source", {program.text("source")}, manifest);
    recipe.programs.push_back({program.text("source"), program.names("kernels", "kernel", kernels),
                               program.texts("flags"), program.text("lab"),
                               program.texts("tasks")});
  }
  return recipe;
}

}  // namespace

Manifest load_manifest(const fs::path& file) {
  const Args keys = {"format", "title",  "smallest_side", "largest_side",
                     "main",   "kernel", "platform"};
  const TomlTable top = TomlTable::load(file, keys);
  top.require(keys);
  top.integer("format", 1, 1);
  Manifest manifest{file.parent_path(), top.text("title")};
  manifest.smallest_side = static_cast<int>(*top.integer("smallest_side", 1, 32768));
  manifest.largest_side =
      static_cast<int>(*top.integer("largest_side", manifest.smallest_side, 32768));
  manifest.main = top.text("main");
  require_files(top, "main", {manifest.main}, manifest);

  Args kernels;
  for (const TomlTable& table :
       top.tables("kernel", {"name", "title", "about", "bytes", "flops", "ceiling"})) {
    table.require({"name", "title", "bytes"});
    const Kernel kernel{take_name(table, kernels),
                        table.text("title"),
                        table.text("about"),
                        *table.number("bytes"),
                        table.number("flops").value_or(0),
                        table.name("ceiling", "ceiling", {"memory", "arithmetic"})};
    if (kernel.bytes == 0) table.reject("bytes", "`bytes` must be above zero");
    manifest.kernels.push_back(kernel);
  }
  Args platforms;
  for (const TomlTable& table :
       top.tables("platform", {"name", "title", "about", "rival", "cure", "packages", "environment",
                               "files", "counted", "program"})) {
    manifest.recipes.push_back(read_recipe(table, manifest, kernels, platforms));
  }
  return manifest;
}

}  // namespace gpulab::study
