// What the tests of a WebGL lab call. docs/webgl.md is the manual.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gpulab/harness/picture.hpp"
#include "gpulab/harness/run.hpp"
#include "gpulab/webgl/stage.hpp"

namespace harness::webgl {

using gpulab::webgl::literal;

/// Starts the browser, and loads the lab's `libraries` and then the task's file.
void start(const std::vector<std::string>& libraries);

/// A browser is slow to start, so a case has several parts. A failure names its part.
void part(const std::string& name, Call checks);

/// Runs JavaScript, as Stage::run() does, that may upload any amount. It fails the case on a fault.
std::string set_up(const std::string& statements);

struct Work {
  /// The most that may reach the GPU, so that no result can come from JavaScript.
  std::size_t upload_bytes = 4096;
  /// If there is one, lab.toml's budgets judge the counts.
  std::string section = {};
  std::size_t elements = 0;
};

/// The same for the call that is to compute the result, which it must do in shaders.
void work(const std::string& statements, const Work& options = {});

gpulab::Image canvas();

/// The values of an expression that is a Float32Array.
std::vector<float> floats(const std::string& expression);

}  // namespace harness::webgl
