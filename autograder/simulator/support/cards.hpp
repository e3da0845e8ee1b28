// The real cards that can be simulated. The figures are from NVIDIA's data sheets, and from the
// Programming Guide's table of compute capabilities.
#pragma once

#include <array>
#include <charconv>
#include <string_view>

namespace sim {

struct RealCard {
  std::string_view key;
  const char* name;
  int architecture;  // 86 is compute capability 8.6
  int multiprocessors;
  int threads_per_multiprocessor;
  int blocks_per_multiprocessor;
  int shared_kib_per_multiprocessor;
  int shared_kib_per_block;
  int memory_gib;
};

/// Oldest first.
inline constexpr auto real_cards = std::to_array<RealCard>({
    {"t4", "Tesla T4", 75, 40, 1024, 16, 64, 64, 16},
    {"a100", "NVIDIA A100", 80, 108, 2048, 32, 164, 163, 40},
    {"rtx3090", "NVIDIA GeForce RTX 3090", 86, 82, 1536, 16, 100, 99, 24},
    {"rtx4090", "NVIDIA GeForce RTX 4090", 89, 128, 1536, 24, 100, 99, 24},
    {"h100", "NVIDIA H100", 90, 132, 2048, 32, 228, 227, 80},
    {"h200", "NVIDIA H200", 90, 132, 2048, 32, 228, 227, 141},
    {"b200", "NVIDIA B200", 100, 148, 2048, 32, 228, 227, 180},
    {"rtx5090", "NVIDIA GeForce RTX 5090", 120, 170, 1536, 24, 100, 99, 32},
});

/// Null if there is none.
constexpr const RealCard* find_card(std::string_view key) {
  for (const RealCard& card : real_cards) {
    if (card.key == key) return &card;
  }
  return nullptr;
}

/// 86 for `sm_86`, or for a -gencode of `arch=compute_86,code=sm_89`. 0 if it names none.
inline int architecture_in(std::string_view text) {
  int number = 0;
  for (const std::string_view prefix : {"sm_", "compute_"}) {
    if (const std::size_t at = text.find(prefix); at != std::string_view::npos)
      std::from_chars(text.data() + at + prefix.size(), text.data() + text.size(), number);
  }
  return number >= 10 ? number : 0;
}

inline constexpr const char* old_card_message =
    "the card {} is sm_{}, and cannot run code for sm_{}";

}  // namespace sim
