// The records in which the compiler describes the checks that -fsanitize makes it add.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/sites.hpp"

namespace sim {

struct CheckLocation {
  const char* file;
  unsigned line;
  unsigned column;
};

struct TypeDescription {
  std::uint16_t kind;
  std::uint16_t info;  // for an integer: log2 of its bits, doubled, plus 1 if it is signed
  char name;           // the first character
};

struct TwoTypeCheck {
  CheckLocation location;
  const TypeDescription* left;
  const TypeDescription* right;
};

struct AlignmentCheck {
  CheckLocation location;
  const TypeDescription* type;
  std::uint8_t log_alignment;
  std::uint8_t use;

  static constexpr std::uint8_t store = 1;
  static constexpr std::uint8_t member = 3;
};

/// The largest alignment of a struct in memory whose member the site's line uses, or 1.
std::size_t struct_alignment_at(SiteId site);

}  // namespace sim
