#include "symbols.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace simcc {
namespace {

struct Symbol {
  std::string name;
  std::string section;
  Elf64_Sym record;
  std::size_t record_offset;
};

template <class Record>
Record record_at(const std::string& object, std::size_t offset) {
  Record record{};
  object.copy(reinterpret_cast<char*>(&record), sizeof record, offset);
  return record;
}

/// Those that other files can use.
std::vector<Symbol> defined_symbols(const std::string& object) {
  const auto header = record_at<Elf64_Ehdr>(object, 0);
  const auto section = [&](std::size_t index) {
    return record_at<Elf64_Shdr>(object, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto text = [&](std::size_t table, std::size_t offset) {
    return std::string(&object.at(section(table).sh_offset + offset));
  };
  // Numbers too large for the header are kept in the first section.
  const std::size_t sections = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const std::size_t names =
      header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link;
  std::vector<Symbol> symbols;
  for (std::size_t index = 0; index < sections; ++index) {
    const Elf64_Shdr table = section(index);
    if (table.sh_type != SHT_SYMTAB) continue;
    for (auto at = table.sh_offset; at < table.sh_offset + table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto record = record_at<Elf64_Sym>(object, at);
      if (record.st_shndx == SHN_UNDEF || ELF64_ST_BIND(record.st_info) == STB_LOCAL) continue;
      const std::size_t home = record.st_shndx < SHN_LORESERVE ? record.st_shndx : 0;
      symbols.push_back(
          {text(table.sh_link, record.st_name), text(names, section(home).sh_name), record, at});
    }
  }
  return symbols;
}

bool is_of_library(std::string_view symbol) {
  return std::ranges::any_of(
      std::array{"_ZNSt", "_ZNKSt", "_ZSt", "_ZNSs", "_ZNSa", "_ZN9__gnu_cxx"},
      [&](const char* prefix) { return symbol.starts_with(prefix); });
}

/// The rewriter keeps the initial value of `x` in `gpulab_initial_x`. Empty for any other symbol.
std::string variable_initialised_by(const std::string& symbol) {
  constexpr std::string_view prefix = "gpulab_initial_";
  const std::size_t at = symbol.find(prefix);
  if (at == std::string::npos) return "";
  const std::string rest = symbol.substr(at + prefix.size());
  if (at == 0) return rest;
  // In a namespace, the name's length comes before it and an E after it.
  const std::size_t length = rest.size() - 1;
  const std::size_t digits = std::to_string(length + prefix.size()).size();
  return symbol.substr(0, at - digits) + std::to_string(length) + rest;
}

}  // namespace

std::string with_library_symbols_hidden(std::string object) {
  for (const Symbol& symbol : defined_symbols(object)) {
    if (is_of_library(symbol.name))
      object[symbol.record_offset + offsetof(Elf64_Sym, st_other)] = STV_HIDDEN;
  }
  return object;
}

std::vector<std::string> own_device_variables(const std::string& object) {
  const std::vector<Symbol> symbols = defined_symbols(object);
  std::vector<std::string> options;
  for (const Symbol& initial : symbols) {
    const std::string name = variable_initialised_by(initial.name);
    if (name.empty() || ELF64_ST_BIND(initial.record.st_info) != STB_GLOBAL) continue;
    options.push_back("--localize-symbol=" + initial.name);
    const auto variable = std::ranges::find(symbols, name, &Symbol::name);
    if (variable == symbols.end()) continue;
    options.push_back("--localize-symbol=" + name);
    options.push_back(fmt::format("--add-symbol={}={}:{},weak,object", name, variable->section,
                                  variable->record.st_value));
  }
  return options;
}

}  // namespace simcc
