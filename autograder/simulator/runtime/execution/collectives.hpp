// An operation of a whole warp, such as a matrix product: every lane hands in its part, and one
// call computes the results for all.
#pragma once

#include "execution/threads.hpp"
#include "hooks/device_access.hpp"

namespace sim {

class Parts;

struct Collective {
  const char* name;
  void (*compute)(const Parts& parts);
  void* part;
  /// If so, it comes after all that the lanes have written, as after a __syncwarp().
  bool uses_memory = false;
};

class Parts {
 public:
  explicit Parts(Warp& warp) : warp_(warp) {}

  [[nodiscard]] const Collective& collective(int lane) const {
    return *pointer_to<Collective>(warp_.threads[lane].sync.value);
  }
  template <class Part>
  [[nodiscard]] Part& of(int lane) const {
    return *static_cast<Part*>(collective(lane).part);
  }
  template <class Part, class Member>
  [[nodiscard]] std::array<Member, warp_size> each(Member Part::*member) const {
    std::array<Member, warp_size> members{};
    for (int lane = 0; lane < warp_size; ++lane) members[lane] = of<Part>(lane).*member;
    return members;
  }

  /// Shows the observers a lane's access, whose address that lane must have checked beforehand.
  /// For a store, `data` is then copied there. A `matrix_row` is one of ldmatrix's.
  void access(int lane, const RawAccess& raw, int instruction, bool matrix_row,
              const void* data = nullptr) const;

  /// Fails the launch, because this lane's arguments differ from lane 0's.
  void fail_for_arguments(int lane) const;

 private:
  Warp& warp_;
};

/// Returns when all 32 lanes have made this call from the same place, and the results are there.
void run_collective(Collective collective, Address caller);

/// For memory that a collective will use in the running thread's name, such as its fragment.
inline void access_own_part(const RawAccess& raw, Address caller) {
  if (current->locals != nullptr || !current->stack.contains(raw.address))
    device_range_access(raw, caller);
}

// For the scheduler.
bool in_same_collective(const Thread& one, const Thread& other);
void compute_collective(Warp& warp, Lanes present);
void fail_for_absent_lanes(const Warp& warp, Lanes present);

}  // namespace sim
