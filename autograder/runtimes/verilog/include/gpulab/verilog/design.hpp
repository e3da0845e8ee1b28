// A Verilog design, read once by Yosys. What is simulated and what is synthesised both come from
// that one reading, so they cannot differ. docs/verilog.md is the manual.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/verilog/model.hpp"

namespace gpulab::verilog {

/// The design is at fault. Any other exception means that the machine is.
struct Fault : std::runtime_error {
  Fault(std::string kind, const std::string& message, std::string advice = {},
        std::vector<int> lines = {})
      : std::runtime_error(message),
        kind(std::move(kind)),
        advice(std::move(advice)),
        lines(std::move(lines)) {}

  std::string kind;
  std::string advice;
  std::vector<int> lines;
  std::vector<std::string> details;
};

/// A file whose top module is called as the file is.
struct Source {
  std::string file;
  std::string text;

  static Source load(const std::string& path);
  std::string module() const { return file.substr(0, file.rfind('.')); }
};

/// What a design takes of an iCE40 HX8K.
struct Resources {
  std::uint64_t luts = 0;
  std::uint64_t flip_flops = 0;
  std::uint64_t block_rams = 0;
  double megahertz = 0;  ///< An estimate from place and route; 0 if the design does not fit.
  std::vector<int> longest_path = {};  ///< Those lines of the source that it is known to pass.
  std::optional<Fault> misfit = {};    ///< Why it does not fit. The counts are then rough.
};

class ScratchDir;

class Design {
 public:
  /// The last source is the top, and may use the top modules of the others. Each is read alone, so
  /// their other modules' names may clash. Throws gpulab::NotStarted or gpulab::CompileError.
  explicit Design(const std::vector<Source>& sources);
  ~Design();

  /// Compiles a simulation, with optimisation, and loads it into this program.
  ModelMaker load_model() const;

  /// Synthesises, places and routes, with a register on every port. `megahertz` is what to aim for.
  Resources synthesise(double megahertz) const;

 private:
  std::unique_ptr<ScratchDir> scratch_dir_;
  Source top_;
};

}  // namespace gpulab::verilog
