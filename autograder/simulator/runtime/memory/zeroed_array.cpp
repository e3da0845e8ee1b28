#include "memory/zeroed_array.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "core/card.hpp"
#include "core/findings.hpp"

namespace sim {
namespace {

constexpr std::size_t smallest_mapping = 32 * kib;

}  // namespace

void* allocate_zeroed(std::size_t bytes) {
  void* memory = bytes < smallest_mapping
                     ? std::calloc(bytes + 1, 1)
                     : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) stop_for_lack_of_memory();
  if (bytes >= smallest_with_huge_pages) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void free_zeroed(void* memory, std::size_t bytes) {
  if (bytes < smallest_mapping) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

void stop_for_lack_of_memory() {
  stop_program({Kind::Crash,
                "this computer has too little memory to simulate the program",
                "Checking takes several times as much memory as the program allocates on the "
                "device. Try a smaller size.",
                {{site_here(), "the memory ran out here"}}});
}

}  // namespace sim
