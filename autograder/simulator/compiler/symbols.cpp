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

// Numbers too large for the file's header are kept in the first section.
std::vector<Elf64_Shdr> sections_of(const std::string& object) {
  const auto header = record_at<Elf64_Ehdr>(object, 0);
  if (header.e_ident[EI_CLASS] != ELFCLASS64) return {};
  const auto first = record_at<Elf64_Shdr>(object, header.e_shoff);
  std::vector<Elf64_Shdr> sections(header.e_shnum != 0 ? header.e_shnum : first.sh_size);
  object.copy(reinterpret_cast<char*>(sections.data()), sections.size() * sizeof first,
              header.e_shoff);
  return sections;
}

/// Those that other files can use.
std::vector<Symbol> defined_symbols(const std::string& object) {
  const std::vector<Elf64_Shdr> sections = sections_of(object);
  const auto text = [&](std::size_t table, std::size_t offset) {
    return std::string(&object.at(sections.at(table).sh_offset + offset));
  };
  const std::size_t in_header = record_at<Elf64_Ehdr>(object, 0).e_shstrndx;
  const std::size_t names = in_header != SHN_XINDEX ? in_header : sections.at(0).sh_link;
  std::vector<Symbol> symbols;
  for (const Elf64_Shdr& table : sections) {
    if (table.sh_type != SHT_SYMTAB) continue;
    for (auto at = table.sh_offset; at < table.sh_offset + table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto record = record_at<Elf64_Sym>(object, at);
      if (record.st_shndx == SHN_UNDEF || ELF64_ST_BIND(record.st_info) == STB_LOCAL) continue;
      const std::size_t home = record.st_shndx < SHN_LORESERVE ? record.st_shndx : 0;
      symbols.push_back(
          {text(table.sh_link, record.st_name), text(names, sections[home].sh_name), record, at});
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

std::string with_inline_functions_strong(std::string object) {
  for (const Symbol& symbol : defined_symbols(object)) {
    if (symbol.record.st_info == ELF64_ST_INFO(STB_WEAK, STT_FUNC) &&
        symbol.section.starts_with(".text._Z") && !is_of_library(symbol.name))
      object[symbol.record_offset + offsetof(Elf64_Sym, st_info)] =
          ELF64_ST_INFO(STB_GLOBAL, STT_FUNC);
  }
  return object;
}

std::string with_inline_functions_unmerged(std::string object) {
  const std::vector<Elf64_Shdr> sections = sections_of(object);
  for (const Elf64_Shdr& group : sections) {
    if (group.sh_type != SHT_GROUP) continue;
    // A group is a word of flags, of which GRP_COMDAT is the only one, and its sections' numbers.
    const auto first = record_at<Elf64_Word>(object, group.sh_offset + sizeof(Elf64_Word));
    if ((sections.at(first).sh_flags & SHF_EXECINSTR) != 0) object[group.sh_offset] = 0;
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
