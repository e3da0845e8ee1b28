// Counts what nvcc would make of a kernel's loads and stores. It removes those that repeat an
// earlier one, moves those out of a loop that are the same in every iteration, and merges
// neighbours into wide ones. It must prove each of these, and here they must hold every time that
// the instruction runs in the launch. Requests are counted as written, and corrected at the end.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "observers/counters.hpp"
#include "observers/requests.hpp"

namespace sim {

/// A load or store, in one copy of each unrolled loop around it.
struct Instruction {
  /// Each lane's address has always been `distance` bytes from its address in `other`.
  struct Link {
    Instruction* other;
    int distance;
  };

  Request latest{};
  CodePlace place{};
  std::array<std::uint64_t, 2> log_sizes{};  // just after the latest
  Instruction* successor = nullptr;          // the one that came next last time

  std::vector<Link> links;  // to earlier ones
  bool invariant = true;
  bool is_gone = false;
  std::uint32_t address_bits = 0;  // of all its addresses, or-ed together
  /// By CodePlace::repeats, and then as written, twice and four times as wide.
  std::array<std::array<RequestSum, 3>, 2> sums{};
};

class Instructions {
 public:
  /// Counts a request. Those of one warp come in the order of the program.
  void observe(const Request& request, CodePlace place);

  /// Corrects the counts of the launch.
  void optimise();

 private:
  /// The latest instructions.
  struct Log {
    std::array<const Instruction*, 64> entries{};
    std::uint64_t size = 0;
    void add(const Instruction& instruction) { entries[size++ % entries.size()] = &instruction; }
  };

  Instruction* find(const Request& request, CodePlace place);
  [[nodiscard]] bool holds(Instruction::Link link, const Request& request, CodePlace place) const;

  std::unordered_map<std::uint64_t, Instruction> by_place_;
  std::vector<Instruction*> all_;  // in the order in which they first ran
  Instruction* previous_ = nullptr;
  std::array<Log, 2> logs_;  // what can come between two loads, and between two stores
};

}  // namespace sim
