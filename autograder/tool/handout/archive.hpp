// Archives, through the libarchive inside CMake: a student has nothing to install for them.
#pragma once

#include <string>

#include "base/files.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {

/// Writes all of a zip or none of it. It holds one folder, `top`, with the files.
void write_zip(const fs::path& zip, const std::string& top, const Files& files);

/// Whether this is an archive whose top folder holds a file of that name.
bool archive_holds(const fs::path& archive, const std::string& name);

/// Unpacks a zip or a tar, compressed or not. Throws an Error if it is damaged.
void unpack(const fs::path& archive, const fs::path& folder);

}  // namespace gpulab::handout
