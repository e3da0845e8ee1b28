// What the build folder and the machine provide: the simulator, labs' tests, nvcc and a GPU.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/process.hpp"

namespace gpulab::tool {

/// Where a package's programs and object files are, in an installed copy and in its workspaces.
inline constexpr const char* prebuilt_folder = ".gpulab/prebuilt";

/// The root of this tool's source tree.
std::filesystem::path source_root();
std::filesystem::path build_folder();

/// The package's copy of a program in bin/, or else that CMake target, brought up to date.
std::filesystem::path helper_program(const std::string& name, const std::string& description);

/// The cache in the build folder.
Cache build_cache();

/// Where a runtime's tools may keep their own caches.
std::filesystem::path tools_cache();

/// A file whose path CMake recorded under this name (see CMakeLists.txt in this folder).
/// Empty if this build has no such thing.
std::filesystem::path built_file(const std::string& name);

/// Brings CMake targets up to date, with progress on standard error. -D options may come first.
void build_targets(const std::string& description, const std::vector<std::string>& targets);

/// Installs what is missing of these groups of packages (see cmake/packages/).
void install_packages(const std::vector<std::string>& groups);

/// Installs Thrust's headers for the simulator, unless the CUDA Toolkit's can serve.
void install_thrust();

/// Makes a compiler write plain English, and look for headers and libraries under CMAKE_PREFIX_PATH
/// too.
Environment compiler_environment();

/// The path of libNAME.so, as gpulab-simcc wants it. Throws an Error if there is none.
std::filesystem::path library_file(const std::string& name);

/// Looks in CUDACXX, on PATH, and in /usr/local/cuda.
std::optional<std::filesystem::path> find_nvcc();

/// As find_nvcc(), but throws an Error that says how to get it.
std::filesystem::path require_nvcc();

/// The flags that every CUDA source of the course is compiled with, the architecture apart.
std::vector<std::string> nvcc_flags();

/// The -l flags for a lab's `libraries` on a GPU.
std::vector<std::string> gpu_link_flags(const std::vector<std::string>& libraries);

struct Gpu {
  std::string name;
  int capability = 0;  ///< 75 for compute capability 7.5.
  int cuda_major = 0;  ///< The newest CUDA that its driver supports.
  /// For a lab that is not CUDA: the runtimes that found a GPU, and what each calls it.
  std::map<std::string, std::string> name_in_runtime = {};
};

/// Asks the NVIDIA driver for one of its devices. If there is none, `why_not` gets the reason.
std::optional<Gpu> find_gpu(std::string* why_not = nullptr, int index = 0);

/// As find_gpu(), but throws an Error unless there is a GPU and an nvcc that can serve the labs.
Gpu require_gpu();

}  // namespace gpulab::tool
