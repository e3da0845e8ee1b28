#include "support/cards.hpp"

#include "device.hpp"

namespace gpulab_sim::abi {

void use_card(const char* key) noexcept {
  using namespace sim;
  static const RealCard* newest = nullptr;
  const RealCard* real = find_card(key);
  if (real == nullptr || (newest != nullptr && real < newest)) return;
  newest = real;
  Card& card = device.card;
  card.name = real->name;
  card.major = real->architecture / 10;
  card.minor = real->architecture % 10;
  card.multiprocessors = real->multiprocessors;
  card.threads_per_multiprocessor = real->threads_per_multiprocessor;
  card.blocks_per_multiprocessor = real->blocks_per_multiprocessor;
  card.shared_per_multiprocessor = real->shared_kib_per_multiprocessor * kib;
  card.raised_shared_limit = real->shared_kib_per_block * kib;
  card.global_capacity = real->memory_gib * kib * mib;
}

}  // namespace gpulab_sim::abi
