#include "source_lines.hpp"

#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>

#include <string>

#include "current_case.hpp"
#include "gpulab/harness/events.hpp"

namespace harness::openmp {
namespace {

std::uintptr_t load_address() {
  std::uintptr_t address = 0;
  // The first object that the loader lists is the program itself.
  const auto note_first = [](dl_phdr_info* object, std::size_t, void* result) {
    *static_cast<std::uintptr_t*>(result) = object->dlpi_addr;
    return 1;
  };
  dl_iterate_phdr(note_first, &address);
  return address;
}

Dwarf* debug_information() {
  static Dwarf* const dwarf = dwarf_begin(open("/proc/self/exe", O_RDONLY), DWARF_C_READ);
  if (dwarf == nullptr) give_up(std::string("cannot read the task's lines: ") + dwarf_errmsg(-1));
  return dwarf;
}

std::optional<Position> position_of(Dwarf_Addr address) {
  Dwarf_CU* unit = nullptr;
  Dwarf_Die die;
  while (dwarf_get_units(debug_information(), unit, &unit, nullptr, nullptr, &die, nullptr) == 0) {
    Dwarf_Line* row = dwarf_getsrc_die(&die, address);
    if (row == nullptr) continue;
    const std::string file = std::string("/") + dwarf_linesrc(row, nullptr, nullptr);
    Position position = {};
    dwarf_lineno(row, &position.line);
    dwarf_linecol(row, &position.column);
    if (position.line > 0 && file.ends_with("/" + task_file())) return position;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Position> position_in_task(std::span<const std::uintptr_t> return_addresses) {
  for (const std::uintptr_t address : return_addresses) {
    if (address == 0) break;
    // A return address may belong to the line after the call.
    if (const auto position = position_of(address - 1 - load_address())) return position;
  }
  return std::nullopt;
}

}  // namespace harness::openmp
