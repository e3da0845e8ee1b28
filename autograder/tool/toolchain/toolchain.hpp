// What the build folder and the machine provide: the simulator, labs' tests, nvcc and a GPU.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/process.hpp"

namespace gpulab::tool {

using Args = std::vector<std::string>;

/// What each `{name}` in a command stands for: several words, one or none.
using Placeholders = std::map<std::string, Args>;

inline Args joined(Args first, const Args& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Where a package's programs and object files are, in an installed copy and in its workspaces.
inline constexpr const char* prebuilt_folder = ".gpulab/prebuilt";

/// The root of this tool's source tree.
fs::path source_root();
fs::path build_folder();

/// common/include, and then the include folder of each other part of common.
const Args& common_folders();

/// The package's copy of a program in bin/, or else that CMake target, brought up to date.
fs::path helper_program(const std::string& name, const std::string& description);

/// The cache in the build folder.
Cache build_cache();

/// Where a runtime's tools may keep their own caches.
fs::path tools_cache();

/// The files whose paths CMake recorded (see ../CMakeLists.txt), by name.
Placeholders built_files();

/// One of those. Empty if this build has no such thing.
fs::path built_file(const std::string& name);

/// Something that is installed and built when it is first needed.
struct Component {
  std::string description = {};  ///< As in "building the simulator".
  Args packages = {};            ///< Groups in cmake/packages/.
  Args options = {};             ///< For CMake, each -DNAME=VALUE. They make it configure again.
  Args targets = {};
};

/// Installs the packages that are missing, and brings the targets up to date, with progress on
/// standard error. CMake configures again if it had left one of the targets out.
void make_ready(const Component& component);

/// The names of the packages of these groups that are not installed, with spaces between them.
std::string missing_packages(const Args& groups);

/// Makes a compiler write plain English, and look for headers and libraries under CMAKE_PREFIX_PATH
/// too.
Environment compiler_environment();

/// Looks in CUDACXX, on PATH, and in /usr/local/cuda.
std::optional<fs::path> find_nvcc();

/// As find_nvcc(), but throws an Error that says how to get it.
fs::path require_nvcc();

struct Gpu {
  std::string name;
  int capability = 0;  ///< 75 for compute capability 7.5.
  int cuda_major = 0;  ///< The newest CUDA that its driver supports.
  /// If runtimes' `find_gpu` commands found it: those that did, and what each calls it.
  std::map<std::string, std::string> name_in_runtime = {};

  /// Empty if that runtime cannot reach it.
  std::string name_in(const std::string& runtime) const {
    if (name_in_runtime.empty()) return name;
    return name_in_runtime.contains(runtime) ? name_in_runtime.at(runtime) : "";
  }
};

/// Asks the NVIDIA driver for one of its devices. If there is none, `why_not` gets the reason.
std::optional<Gpu> find_gpu(std::string* why_not = nullptr, int index = 0);

/// As find_gpu(), but throws an Error unless there is a GPU and an nvcc that can serve the labs.
Gpu require_gpu();

}  // namespace gpulab::tool
