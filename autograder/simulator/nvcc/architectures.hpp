// Which card a program is built for. An architecture is a number: 86 is compute capability 8.6.
#pragma once

#include <string>
#include <vector>

namespace nvcc {

/// That of the card in GPULAB_GPU, which `gpulab exec --gpu` sets, or else of the preferred card.
int native_architecture();

/// Takes the value of -arch or -gencode.
int architecture_named(const std::string& value);

/// gpulab-simcc's options for a program that nvcc would build for all of these.
std::vector<std::string> card_options(const std::vector<int>& architectures);

}  // namespace nvcc
