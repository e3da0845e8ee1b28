// The libraries that a lab may list in `libraries`.
#pragma once

#include <set>
#include <string>

#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

struct Library {
  std::string name;
  std::string package = {};  ///< A group in cmake/packages/.
  std::string toolkit = {};  ///< The built_file() of the CUDA Toolkit's copy, which also serves.
  Args with_nvcc = {};       ///< Linked for a GPU. The simulator has stand-ins of its own.
  Args for_tasks = {};       ///< Linked to a task and its tests.
  Args for_programs = {};    ///< Linked to a lab's benchmark and viewer.
  std::string headers = {};  ///< Their folder, under the same prefix as the libraries.
};

Args library_names();

/// `name` is one of library_names().
const Library& library_named(const std::string& name);

/// The -l options for those of NVIDIA's libraries that these symbols, such as cublasSgemm_v2, are
/// from.
Args options_to_link(const std::set<std::string>& symbols);

/// The groups of packages that these libraries need on this machine.
Args library_packages(const Args& names, bool with_nvcc = false);

}  // namespace gpulab::tool
