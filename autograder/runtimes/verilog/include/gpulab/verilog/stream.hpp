// Drives a design that has the ports clk and reset, a stream in (in_valid, in_ready, in_data) and a
// stream out, on which one item comes for each that went in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gpulab/verilog/design.hpp"

namespace gpulab::verilog {

/// The items of a stream, one for each pixel.
struct Items {
  std::size_t bytes_each = 1;
  std::vector<std::uint8_t> bytes = {};

  std::size_t size() const { return bytes.size() / bytes_each; }
  const std::uint8_t* at(std::size_t index) const { return bytes.data() + index * bytes_each; }
};

/// How the design's neighbours behave. By default neither ever stalls.
struct Traffic {
  int send_percent = 100;  ///< The chance that the sender has something.
  int take_percent = 100;  ///< The chance that the receiver is ready.
  int longest_spell = 1;   ///< Each keeps its mind for up to this many cycles.
  bool receiver_waits_for_valid = false;
  bool sender_waits_after_frames = false;  ///< Until all of the frame has come out.
  int pause = 0;  ///< After every seventh item, each does nothing for this many cycles.
};

/// An input port that keeps its value from one reset to the next.
struct Setting {
  std::string port;
  int bits;
  std::uint32_t value;
};

/// One cycle of reset, and then some frames.
struct Job {
  std::size_t width = 1;  ///< Of a frame. With the height, it gives each item its pixel's name.
  std::size_t height = 1;
  Items input = {};
  Items expected = {};  ///< With no bytes, any output will do.
  std::vector<Setting> settings = {};
  Traffic traffic = {};
  std::uint64_t seed = 1;
  /// If not 0, the receiver stops after so many items, and the next reset finds the design full.
  std::size_t abandon_after = 0;
};

/// Which outputs must hold still while inputs change within a cycle.
enum class Steady {
  unchecked,
  against_ready,  ///< out_valid and out_data, against out_ready: the rule of every stream.
  against_all,    ///< All three outputs, valid or not, against both streams.
};

struct Simulation {
  PowerUp power_up = PowerUp::random;
  Steady steady = Steady::against_ready;
  std::string waveform = {};  ///< A file for the cycles before a fault.
};

struct Outcome {
  std::vector<std::uint8_t> output;
  std::uint64_t cycles = 0;  ///< From the first item going in to the last coming out.
};

/// Powers the design up, runs the jobs in turn, and returns the outcome of the last. Throws a Fault
/// that names the pixel and the cycle.
Outcome simulate(ModelMaker make_model, const std::vector<Job>& jobs, const Simulation& how = {});

}  // namespace gpulab::verilog
