#include "toolchain/toolchain.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "build_paths.hpp"
#include "toolchain/driver.hpp"

namespace gpulab::tool {
namespace {

constexpr int oldest_capability = 75;

/// The scripts explain their own failures, so `failure` only says what was given up.
void run_script(const char* name, std::vector<std::string> arguments, const std::string& failure) {
  arguments.insert(arguments.begin(), source_root() / "cmake" / name);
  const Outcome outcome = run_process({.arguments = arguments, .pass_through = true});
  if (outcome.ending == Ending::signalled && outcome.code == SIGINT) std::raise(SIGINT);
  if (!outcome.succeeded()) throw Error(failure);
}

/// A package's programs were built elsewhere, so the launcher tells them where they are.
const char* told_or(const char* variable, const char* configured) {
  const char* told = std::getenv(variable);
  return told != nullptr ? told : configured;
}

}  // namespace

fs::path source_root() {
  return fs::weakly_canonical(told_or("GPULAB_PREBUILT_ROOT", configured_source_root));
}

fs::path build_folder() { return told_or("GPULAB_PREBUILT_BUILD", configured_build_folder); }

const Args& common_folders() {
  static const Args folders = [] {
    const fs::path common = source_root() / "common";
    Args found = {common / "include"};
    for (const fs::path& part : std::set<fs::path>(fs::directory_iterator(common), {})) {
      if (fs::is_directory(part / "include")) found.push_back(part / "include");
    }
    return found;
  }();
  return folders;
}

fs::path helper_program(const std::string& name, const std::string& description) {
  fs::path prebuilt = source_root() / prebuilt_folder / "bin" / name;
  if (std::getenv("GPULAB_PREBUILT_ROOT") != nullptr && fs::exists(prebuilt)) return prebuilt;
  make_ready({.description = description, .targets = {name}});
  return build_folder() / "bin" / name;
}

Cache build_cache() { return Cache(build_folder() / "cache"); }
fs::path tools_cache() { return build_folder() / "tools-cache"; }

Placeholders built_files() {
  Placeholders files;
  for (const std::string& line : split_lines(read_file(build_folder() / "built-files.txt"))) {
    const std::size_t equals = line.find('=');
    files[line.substr(0, equals)] = {line.substr(equals + 1)};
  }
  return files;
}

fs::path built_file(const std::string& name) { return join(built_files()[name]); }

void make_ready(const Component& component) {
  // A cluster's nodes and Gradescope use a finished build, and may have no means to change it.
  if (std::getenv("GPULAB_PREBUILT") != nullptr) return;
  if (!component.packages.empty()) {
    run_script("install-packages.sh", component.packages, "required packages are missing");
  }
  if (const Args work = joined(component.options, component.targets); !work.empty()) {
    run_script("build-targets.sh", joined({build_folder(), component.description}, work),
               "stopped, because the build failed");
  }
}

std::string missing_packages(const Args& groups) {
  if (groups.empty()) return "";
  const Args check = {source_root() / "cmake/install-packages.sh", "--check"};
  return std::string(trim(run_process({.arguments = joined(check, groups)}).output));
}

Environment compiler_environment() {
  std::vector<fs::path> others;
  for (const std::string& prefix : folders_in_variable("CMAKE_PREFIX_PATH")) {
    // Moving /usr/include forward in the search would break the C++ library's #include_next.
    std::error_code absent;
    if (prefix.empty() || fs::equivalent(prefix, "/usr", absent)) continue;
    others.push_back(fs::absolute(prefix));
  }
  // Unlike its g++, conda's clang does not look in the environment by itself.
  const fs::path prefix_of_compiler = fs::path(built_file("c++")).parent_path().parent_path();
  if (fs::exists(prefix_of_compiler / "conda-meta")) others.push_back(prefix_of_compiler);
  Environment environment = {{"LC_ALL", "C"}};
  const auto extend = [&](const char* variable, const char* part) {
    std::vector<std::string> folders;
    if (const char* own = std::getenv(variable)) folders.emplace_back(own);
    for (const fs::path& prefix : others) folders.push_back(prefix / part);
    if (!folders.empty()) environment[variable] = join(folders, ":");
  };
  extend("CPLUS_INCLUDE_PATH", "include");
  extend("LIBRARY_PATH", "lib");
  extend("LD_RUN_PATH", "lib");
  return environment;
}

std::optional<fs::path> find_nvcc() {
  if (const char* named = std::getenv("CUDACXX"); named != nullptr && *named != '\0') {
    return fs::exists(named) ? fs::absolute(named) : find_program(named);
  }
  if (std::optional<fs::path> found = find_program("nvcc")) return found;
  const fs::path usual = "/usr/local/cuda/bin/nvcc";
  return fs::exists(usual) ? std::optional(usual) : std::nullopt;
}

fs::path require_nvcc() {
  if (const std::optional<fs::path> nvcc = find_nvcc()) return *nvcc;
  throw Error(
      "nvcc was not found. Install the CUDA Toolkit, 12 or later (on Ubuntu 24.04: sudo apt-get "
      "install nvidia-cuda-toolkit), and put nvcc on PATH or name it in CUDACXX.");
}

std::optional<Gpu> find_gpu(std::string* why_not, int index) {
  const auto none = [&](const std::string& reason) {
    if (why_not != nullptr) *why_not = reason;
    return std::nullopt;
  };
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) return none("no NVIDIA driver is installed");
  int device = 0;
  int status = call_driver(driver, "cuInit", 0U);
  if (status == 0) status = call_driver(driver, "cuDeviceGet", &device, index);
  if (status != 0) return none(fmt::format("the NVIDIA driver finds none (error {})", status));

  constexpr int major_attribute = 75;
  constexpr int minor_attribute = 76;
  std::array<char, 256> name{};
  int major = 0;
  int minor = 0;
  int driver_version = 0;
  call_driver(driver, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
  call_driver(driver, "cuDeviceGetAttribute", &major, major_attribute, device);
  call_driver(driver, "cuDeviceGetAttribute", &minor, minor_attribute, device);
  call_driver(driver, "cuDriverGetVersion", &driver_version);
  return Gpu{name.data(), 10 * major + minor, driver_version / 1000};
}

Gpu require_gpu() {
  std::string why_not;
  const std::optional<Gpu> gpu = find_gpu(&why_not);
  if (!gpu) {
    throw Error(
        fmt::format("there is no GPU to use: {}. `check --device sim` needs none.", why_not));
  }
  if (gpu->capability < oldest_capability) {
    throw Error(
        fmt::format("the {} has compute capability {:.1f}, and the labs need 7.5 or more. "
                    "`check --device sim` needs no GPU.",
                    gpu->name, gpu->capability / 10.0));
  }
  // Otherwise every test would fail with "driver version is insufficient", as if by its own fault.
  const std::string about = run_process({.arguments = {require_nvcc(), "--version"}}).output;
  const std::size_t release = about.find("release ");
  const long toolkit =
      release == std::string::npos ? 0 : std::strtol(&about[release + 8], nullptr, 10);
  if (toolkit > gpu->cuda_major) {
    throw Error(
        fmt::format("nvcc is from CUDA {}, but the NVIDIA driver supports only CUDA {}. "
                    "Update the driver, or name an older nvcc in CUDACXX.",
                    toolkit, gpu->cuda_major));
  }
  return *gpu;
}

}  // namespace gpulab::tool
