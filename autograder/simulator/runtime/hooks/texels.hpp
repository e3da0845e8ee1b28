// A kernel's accesses through textures and surfaces, which are checked like any others.
#pragma once

#include "memory/images.hpp"

namespace sim {

/// Ends the running thread unless the handle is a live texture that can be read in this way.
const View& use_texture(cudaTextureObject_t handle, gpulab_sim::abi::Geometry geometry);

/// Checks and counts one of the texels, numbered by `corner`, that a fetch reads.
void observe_texel(Address address, std::size_t bytes, Address caller, std::size_t corner);

}  // namespace sim
