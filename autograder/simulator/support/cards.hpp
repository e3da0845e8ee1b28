// The real cards that can be simulated. The figures are from NVIDIA's data sheets, and from the
// Programming Guide's table of compute capabilities.
#pragma once

#include <array>
#include <charconv>
#include <string_view>

namespace sim {

/// For the time model. A card that is not measured has its data sheet's figures, with memory at
/// 87% of its peak, as on an H100.
struct CardSpeeds {
  bool is_measured;  // by runtimes/cuda/card_constants.cu
  double gigahertz;
  double dram_gb_per_second;
  double pinned_gb_per_second;
  double mma_tflops;     // dense, on halves with float sums, by a warp's instructions
  double tensor_tflops;  // and by the card's fastest
  int float_lanes;       // of a multiprocessor
  int double_lanes;
  int l1_kib;
  double l2_mib;
};

/// Measured on an H200 by the same program, and taken for every card. Latencies are in cycles.
inline constexpr struct {
  double launch_microseconds = 1.3;
  double event_microseconds = 2.1;
  double copy_microseconds = 4.1;
  double pageable_gb_per_second = 6.2;
  double block_start_cycles = 1.19;
  double l2_requests_per_cycle = 38.6 / 132;  // for each multiprocessor
  double l2_loads_per_store = 2.1;            // of single sectors, in the same time
  double partial_store_bytes = 267;           // that main memory could move in the time of one
  double atomic_cycles = 1.3;
  double float_atomic_cycles = 3.5;
  double shared_float_atomic_cycles = 3.1;
  double arithmetic_latency = 4.2;
  double branch_latency = 20;
  double l1_latency = 42;
  double l2_latency = 288;
  double dram_latency = 696;
  double barrier_latency = 28;
  double shared_float_atomic_latency = 100;
} hopper;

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
  CardSpeeds speeds;
};

/// Oldest first.
inline constexpr auto real_cards = std::to_array<RealCard>({
    {"t4", "Tesla T4", 75, 40, 1024, 16, 64, 64, 16, {false, 1.59, 278, 12, 65, 65, 64, 2, 96, 4}},
    {"a100",
     "NVIDIA A100",
     80,
     108,
     2048,
     32,
     164,
     163,
     40,
     {false, 1.41, 1353, 25, 312, 312, 64, 32, 192, 40}},
    {"rtx3090",
     "NVIDIA GeForce RTX 3090",
     86,
     82,
     1536,
     16,
     100,
     99,
     24,
     {false, 1.70, 814, 25, 71, 71, 128, 2, 128, 6}},
    {"rtx4090",
     "NVIDIA GeForce RTX 4090",
     89,
     128,
     1536,
     24,
     100,
     99,
     24,
     {false, 2.52, 877, 25, 165, 165, 128, 2, 128, 72}},
    {"h100",
     "NVIDIA H100",
     90,
     132,
     2048,
     32,
     228,
     227,
     80,
     {true, 1.98, 2900, 54, 636, 951, 128, 64, 256, 50}},
    {"h200",
     "NVIDIA H200",
     90,
     132,
     2048,
     32,
     228,
     227,
     141,
     {true, 1.98, 4220, 54, 636, 951, 128, 64, 256, 50}},
    {"b200",
     "NVIDIA B200",
     100,
     148,
     2048,
     32,
     228,
     227,
     180,
     {false, 1.97, 6700, 55, 2250, 2250, 128, 64, 256, 126}},
    {"rtx5090",
     "NVIDIA GeForce RTX 5090",
     120,
     170,
     1536,
     24,
     100,
     99,
     32,
     {false, 2.41, 1559, 55, 210, 210, 128, 2, 128, 96}},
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
