// What the tests of an OpenGL lab include beside gpulab/harness.hpp. docs/opengl.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "gpulab/harness/picture.hpp"
#include "gpulab/harness/run.hpp"
#include "gpulab/opengl.hpp"

namespace harness::opengl {

/// A run() that measure() passes over: for a task's set-up, when it is a frame that is measured.
void run_unmeasured(Call task);

/// Lets the next run() upload this much, in place of the 4 KiB that uniforms need.
void allow_uploads(std::size_t bytes);

/// Call it at the end of a run, for a result that the task's caller would read through a sampler.
/// If a shader stored into it, the run fails unless the task has called the barrier for that.
void will_sample(GLuint texture);

/// A counter of the last run(). What happens inside shaders is counted on llvmpipe only.
std::uint64_t count(const std::string& counter);

/// Unless it holds, the case fails as work done by the host, if it fails for no other reason.
void require_gpu_work(bool holds, const std::string& message, const std::string& advice);

}  // namespace harness::opengl
