#include "hidden_symbols.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace simcc {
namespace {

template <class Record>
Record record_at(const std::string& object, std::size_t offset) {
  Record record{};
  object.copy(reinterpret_cast<char*>(&record), sizeof record, offset);
  return record;
}

bool is_of_library(std::string_view symbol) {
  return std::ranges::any_of(
      std::array{"_ZNSt", "_ZNKSt", "_ZSt", "_ZNSs", "_ZNSa", "_ZN9__gnu_cxx"},
      [&](const char* prefix) { return symbol.starts_with(prefix); });
}

}  // namespace

std::string with_library_symbols_hidden(std::string object) {
  const auto header = record_at<Elf64_Ehdr>(object, 0);
  const auto section = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(object, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  // A count too large for the header is kept in the first section.
  const std::size_t sections = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  for (std::size_t index = 0; index < sections; ++index) {
    const Elf64_Shdr table = section(index);
    if (table.sh_type != SHT_SYMTAB) continue;
    const std::size_t names = section(table.sh_link).sh_offset;
    for (auto at = table.sh_offset; at < table.sh_offset + table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto symbol = record_at<Elf64_Sym>(object, at);
      if (symbol.st_shndx != SHN_UNDEF && is_of_library(&object.at(names + symbol.st_name)))
        object[at + offsetof(Elf64_Sym, st_other)] = STV_HIDDEN;
    }
  }
  return object;
}

}  // namespace simcc
