// A whole handout in memory, on its way into a student's copy.
#pragma once

#include "grading/course.hpp"
#include "handout/files.hpp"
#include "handout/manifest.hpp"

namespace gpulab::handout {

struct Incoming {
  Manifest manifest;
  Files files = {};
};

/// What `release --labs all` would write, for a copy that has the `earlier` handout.
Incoming handout_of(const tool::Course& course, const Manifest& earlier);

/// Reads all of a handout, so that a damaged one is refused before anything changes. The source is
/// a folder, an archive, or the whole course that this tool belongs to. `earlier` is what the copy
/// that takes it in has already.
Incoming read_handout(const fs::path& source, const Manifest& earlier, bool force);

/// Fills an empty folder, and remembers the source for `update`.
void write_new_copy(const Incoming& incoming, const fs::path& source, const fs::path& copy);

}  // namespace gpulab::handout
