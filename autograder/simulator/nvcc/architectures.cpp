#include "architectures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "support/cards.hpp"

namespace nvcc {
namespace {

// Code for later ones may use features that are not modelled, such as clusters.
constexpr int preferred_architecture = 80;

const sim::RealCard* chosen_card() {
  const char* key = std::getenv("GPULAB_GPU");
  if (key == nullptr || *key == '\0') return nullptr;
  const sim::RealCard* card = sim::find_card(key);
  if (card == nullptr)
    throw std::runtime_error(fmt::format("GPULAB_GPU: no card is called {}", key));
  return card;
}

}  // namespace

int native_architecture() {
  const sim::RealCard* card = chosen_card();
  return card != nullptr ? card->architecture : preferred_architecture;
}

int architecture_named(const std::string& value) {
  if (value == "native" || value == "all" || value == "all-major") return native_architecture();
  if (const int number = sim::architecture_in(value); number != 0) return number;
  throw std::runtime_error(fmt::format("{} is not an architecture, such as sm_80", value));
}

std::vector<std::string> card_options(const std::vector<int>& architectures) {
  std::vector<std::string> options;
  if (const sim::RealCard* card = chosen_card()) options = {"--gpu", std::string(card->key)};
  if (architectures.empty()) return options;
  // A card runs the newest code that is not newer than itself.
  int architecture = std::ranges::min(architectures);
  for (const int each : architectures) {
    if (each <= native_architecture()) architecture = std::max(architecture, each);
  }
  options.insert(options.end(), {"--arch", fmt::format("sm_{}", architecture)});
  return options;
}

}  // namespace nvcc
