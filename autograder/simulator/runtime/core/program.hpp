// Where the running program and its libraries lie in the address space.
#pragma once

#include <cstdint>

namespace sim {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

template <class T = char>
T* pointer_to(Address address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

struct Range {
  Address first = 0;
  Address size = 0;
  [[nodiscard]] bool contains(Address address) const { return address - first < size; }
};

/// The executable's code and static data.
Range program_image();

/// The part of it that is initialised and writable.
Range program_data();

/// String literals, constant tables and the like, which nvcc would copy to the device.
bool is_read_only(Address address);

bool is_mapped(Address address);

}  // namespace sim
