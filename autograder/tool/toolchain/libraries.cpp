#include "toolchain/libraries.hpp"

#include <algorithm>

namespace gpulab::tool {
namespace {

const std::vector<Library>& library_table() {
  static const std::vector<Library> table = {
      {.name = "thrust", .package = "thrust", .toolkit = "toolkit_thrust"},
      {.name = "cub"},
      {.name = "cublas", .with_nvcc = {"cublas"}},
      {.name = "cusparse", .with_nvcc = {"cusparse"}},
      // Debian's packages of its single modules come with neither a CMake nor a pkg-config file.
      {.name = "opencv",
       .package = "opencv",
       .for_tasks = {"opencv_core"},
       .for_programs = {"opencv_imgproc", "opencv_core"},
       .headers = "include/opencv4"}};
  return table;
}

}  // namespace

Args library_names() {
  Args names;
  for (const Library& library : library_table()) names.push_back(library.name);
  return names;
}

const Library& library_named(const std::string& name) {
  const std::vector<Library>& table = library_table();
  return table.at(std::ranges::find(table, name, &Library::name) - table.begin());
}

Args options_to_link(const std::set<std::string>& symbols) {
  Args options;
  for (const Library& library : library_table()) {
    const auto next = symbols.lower_bound(library.name);
    if (next == symbols.end() || !next->starts_with(library.name)) continue;
    for (const std::string& part : library.with_nvcc) options.push_back("-l" + part);
  }
  return options;
}

Args library_packages(const Args& names, bool with_nvcc) {
  Args groups;
  for (const std::string& name : names) {
    const Library& library = library_named(name);
    const bool toolkit_serves =
        !library.toolkit.empty() && (with_nvcc || exists(built_file(library.toolkit)));
    if (!library.package.empty() && !toolkit_serves) groups.push_back(library.package);
  }
  return groups;
}

}  // namespace gpulab::tool
