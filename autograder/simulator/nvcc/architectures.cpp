#include "architectures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "support/cards.hpp"

namespace nvcc {
namespace {

// Code for later ones uses instructions that are not modelled.
constexpr int preferred_architecture = 80;
// For earlier ones, programs define functions that the simulator already has.
constexpr int oldest_architecture = 60;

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
  for (const std::string_view prefix : {"compute_", "sm_", "lto_"}) {
    const std::size_t at = value.find(prefix);
    if (at == std::string::npos) continue;
    const long number = std::strtol(&value[at + prefix.size()], nullptr, 10);
    if (number >= 10 && number < 1000) return std::max<int>(number, oldest_architecture);
  }
  throw std::runtime_error(fmt::format("{} is not an architecture, such as sm_80", value));
}

std::vector<std::string> card_options(const std::vector<int>& architectures) {
  const sim::RealCard* card = chosen_card();
  if (architectures.empty()) {
    if (card == nullptr) return {};
    return {"--gpu", std::string(card->key)};
  }
  // A card runs the newest code that is not newer than itself.
  int architecture = std::ranges::min(architectures);
  for (const int each : architectures) {
    if (each <= native_architecture()) architecture = std::max(architecture, each);
  }
  const auto runs_it = [&](const sim::RealCard& each) { return each.architecture >= architecture; };
  if (card == nullptr) card = std::ranges::find_if(sim::real_cards, runs_it);
  if (card == sim::real_cards.end())
    throw std::runtime_error(fmt::format("the simulator has no card for sm_{}", architecture));
  if (!runs_it(*card)) {
    throw std::runtime_error(fmt::format("the card {} is sm_{}, and cannot run code for sm_{}",
                                         card->key, card->architecture, architecture));
  }
  return {"--gpu", std::string(card->key), "--arch", std::to_string(architecture)};
}

}  // namespace nvcc
