// PTX names the space of an address, and an address in shared memory has only 32 bits.
#pragma once

#include "observers/bad_addresses.hpp"
#include "ptx/statement.hpp"

namespace sim::ptx {

enum class AddressSpace : std::uint8_t { Generic, Shared, Global, Other };

AddressSpace take_space(Instruction& instruction);

/// The pointer for an address. One that does not belong to its space ends the thread.
Address resolve(AddressSpace space, std::uint64_t address);

/// As resolve(), for the start address of a wgmma's matrix descriptor.
Address resolve_in_descriptor(std::uint32_t address);

/// As resolve(), for an access that must be allowed and aligned to its size.
RawAccess checked_access(AddressSpace space, std::uint64_t address, std::size_t size,
                         Access access);

}  // namespace sim::ptx
