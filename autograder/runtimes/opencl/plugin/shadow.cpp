#include "shadow.hpp"

namespace watch {
namespace {

/// OpenCL 1.2 has no atomic for floats. The usual stand-in reads the value and then swaps in the
/// sum, and tries again if the value has changed: there the read may overlap other swaps.
bool may_overlap(Touch a, Touch b) {
  if (a == Touch::write || b == Touch::write) return false;
  if (is_read(a) == is_read(b)) return true;
  return a == Touch::volatile_read || b == Touch::volatile_read || a == Touch::exchange ||
         b == Touch::exchange;
}

bool is_unordered(const Access& earlier, const Access& access, const Moment& now) {
  if (earlier.time < now.launch || earlier.item == access.item) return false;
  return earlier.time < now.group || earlier.time >= now.stretch;
}

}  // namespace

const Access* Cell::add(const Access& access, const Moment& now, bool changes_value) {
  for (const Access* earlier :
       {&writes_.of_stretch, &writes_.of_launch, &reads_.of_stretch, &reads_.of_launch}) {
    if (!is_unordered(*earlier, access, now) || may_overlap(earlier->touch, access.touch)) continue;
    if (earlier->touch == Touch::write && access.touch == Touch::write && !changes_value) continue;
    return earlier;
  }
  History& history = is_read(access.touch) ? reads_ : writes_;
  if (history.of_launch.time < now.launch) history.of_launch = access;
  if (history.of_stretch.time < now.stretch) history.of_stretch = access;
  return nullptr;
}

}  // namespace watch
