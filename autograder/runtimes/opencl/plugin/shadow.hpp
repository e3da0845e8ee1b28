// Who has touched each byte of a buffer, and whether two accesses race.
//
// Oclgrind runs one work-group after another, and within a group one work-item after another from
// barrier to barrier. So a clock that ticks at each launch, group and barrier tells how any earlier
// access stands to the present one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace watch {

enum class Touch : std::uint8_t { read, volatile_read, write, atomic, exchange };

inline bool is_read(Touch touch) { return touch == Touch::read || touch == Touch::volatile_read; }

struct Access {
  std::uint32_t time = 0;
  std::uint32_t item = 0;  // its place in the whole launch
  std::uint32_t site : 24 = 0;
  Touch touch : 8 = Touch::read;
};

/// When the present launch, work-group and stretch between barriers began.
struct Moment {
  std::uint32_t launch;
  std::uint32_t group;
  std::uint32_t stretch;
};

class Cell {
 public:
  /// Records an access, and returns an earlier one that races with it, or null. Work-items that
  /// all store the same value do not race.
  const Access* add(const Access& access, const Moment& now, bool changes_value);

  bool is_set = false;
  bool was_read = false;  // by a kernel, since counting began
  bool was_written = false;

 private:
  // The first of the launch stands for the earlier groups, and the first since the last barrier for
  // the earlier items of this group.
  struct History {
    Access of_launch;
    Access of_stretch;
  };
  History reads_;
  History writes_;
};

struct Shadow {
  std::vector<Cell> cells;  // one for each byte
  std::string name = {};    // if the test gave it one
  std::size_t element_size = 0;
};

}  // namespace watch
