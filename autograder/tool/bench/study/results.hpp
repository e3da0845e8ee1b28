// All that a study found. Every table and plot is made from this, and it is saved as study.json.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::study {

struct Kernel {
  std::string name;
  std::string title = {};
  std::string about = {};
  double bytes = 0;          ///< Read and written, for each pixel.
  double flops = 0;          ///< For each pixel. Zero for one that works on integers.
  std::string ceiling = {};  ///< "memory" or "arithmetic", if it only serves to find that.
};

struct Platform {
  std::string name;
  std::string title = {};
  std::string about = {};
  bool rival = false;  ///< Crossovers are sought against it.
  int host_lines = 0;
};

/// One square picture. Times are in seconds; an estimate has only the kernel's.
struct Sample {
  int side = 0;
  double setup = 0, upload = 0, kernel = 0, download = 0;
  double spread = 0;
  int runs = 0;

  double pixels() const { return static_cast<double>(side) * side; }
};

/// One kernel on one platform, at every size.
struct Sweep {
  std::string platform;
  std::string kernel;
  std::string status = {};   ///< ok, absent, not-started, compile-error, wrong, crash or timeout.
  std::string message = {};  ///< The cause; with `ok`, why it stopped short of the largest size.
  std::string cure = {};
  std::string device = {};
  std::string kind = {};  ///< cpu, cpu-device, software, gpu, accelerator or estimate.
  std::string detail = {};
  std::string host = {};  ///< The machine's processor.
  std::string date = {};
  std::string work = {};  ///< The task files that it ran, if any.
  int lines = 0;
  std::vector<Sample> samples = {};  ///< By ascending side. None unless the status is `ok`.

  bool is_estimate() const { return kind == "estimate"; }

  /// Whether somebody's code is at fault, as against a missing device or unfinished work.
  bool failed() const { return status != "ok" && status != "absent" && status != "not-started"; }

  /// What one buys and powers: PoCL and llvmpipe are the processor under another name.
  std::string hardware() const {
    return kind == "cpu-device" || kind == "software" ? host : device;
  }
};

struct Results {
  std::string lab = {};
  std::string title = {};
  std::vector<Kernel> kernels = {};
  std::vector<Platform> platforms = {};
  std::vector<Sweep> sweeps = {};

  /// Null if the pair was not tried.
  const Sweep* find(const Platform& platform, const Kernel& kernel) const;

  /// Null unless the pair has samples.
  const Sweep* measured(const Platform& platform, const Kernel& kernel) const;

  /// Those that are compared, and that some platform has samples for.
  std::vector<Kernel> compared_kernels() const;

  /// Those that have samples.
  std::vector<Platform> measured_platforms() const;

  /// Takes the place of an earlier sweep of the same pair.
  void put(const Sweep& sweep);
};

/// Of small letters, digits and underscores, and so fit to be part of a file's name.
inline bool is_plain_name(const std::string& name) {
  return !name.empty() &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == name.npos;
}

/// Reads the lines that a platform's program wrote. The status stays empty if they break off.
void read_records(const std::string& lines, Sweep& sweep);

std::string results_json(const Results& results);

/// Throws an Error that names the file if results_json() did not write it.
Results load_results(const fs::path& file);

}  // namespace gpulab::study
