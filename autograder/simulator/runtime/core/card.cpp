#include "core/card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "device.hpp"

namespace sim {
namespace {

[[noreturn]] void refuse_card(const std::string& reason) {
  fmt::print(stderr, "gpulab: {}\n", reason);
  std::_Exit(2);
}

/// Only a program that runs by itself looks, so that the environment cannot change a score.
const RealCard* card_in_environment() {
  const char* key = std::getenv("GPULAB_GPU");
  if (key == nullptr || *key == '\0' || read_settings().events_file != nullptr) return nullptr;
  if (find_card(key) == nullptr) refuse_card(fmt::format("GPULAB_GPU: no card is called {}", key));
  return find_card(key);
}

}  // namespace

Card modelled_on(const RealCard& real) {
  Card card;
  card.name = real.name;
  card.major = real.architecture / 10;
  card.minor = real.architecture % 10;
  card.multiprocessors = real.multiprocessors;
  card.threads_per_multiprocessor = real.threads_per_multiprocessor;
  card.blocks_per_multiprocessor = real.blocks_per_multiprocessor;
  card.shared_per_multiprocessor = real.shared_kib_per_multiprocessor * kib;
  card.raised_shared_limit = real.shared_kib_per_block * kib;
  card.global_capacity = real.memory_gib * kib * mib;
  card.timed = &real;
  return card;
}

int blocks_per_multiprocessor(const Card& card, int block_size, std::size_t shared_bytes) {
  const int threads = (block_size + warp_size - 1) / warp_size * warp_size;
  const std::size_t room = card.shared_per_multiprocessor;
  const std::size_t reserved = room - card.raised_shared_limit;  // for each block
  const auto by_memory = static_cast<int>(room / std::max<std::size_t>(shared_bytes + reserved, 1));
  return std::min(
      {card.blocks_per_multiprocessor, card.threads_per_multiprocessor / threads, by_memory});
}

Card first_card() {
  const RealCard* real = card_in_environment();
  return real != nullptr ? modelled_on(*real) : Card();
}

}  // namespace sim

namespace gpulab_sim::abi {

void use_card(const char* key, int architecture) noexcept {
  using namespace sim;
  static const RealCard* newest = real_cards.data();
  if (const RealCard* given = card_in_environment()) {
    if (given->architecture >= architecture) return;
    refuse_card(fmt::format(old_card_message, given->key, given->architecture, architecture));
  }
  if (const RealCard* own = find_card(key)) newest = std::max(newest, own);
  device.card = modelled_on(*newest);
}

}  // namespace gpulab_sim::abi
