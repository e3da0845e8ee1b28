// All that a lab's tests include. docs/harness.md is the manual.
#pragma once

#include <doctest/doctest.h>

#include "gpulab/harness/array.hpp"
#include "gpulab/harness/compare.hpp"
#include "gpulab/harness/large.hpp"
#include "gpulab/harness/random.hpp"
#include "gpulab/harness/run.hpp"
