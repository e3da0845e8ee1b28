// A task's compiled object: what it defines, what it refers to, and which of it can ever run.
#pragma once

#include <elf.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::tool {

/// A relocatable ELF file, best compiled with a section for each function and variable.
class ObjectFile {
 public:
  struct Address {
    std::size_t section = 0;
    std::size_t offset = 0;
  };

  struct Symbol {
    std::string name;
    Address address;  ///< In section 0 if another file defines it.
    bool is_local = false;
    bool is_inline = false;  ///< The linker keeps one of its copies.
    bool is_data = false;
  };

  struct Section {
    std::string name;
    bool is_code = false;
    bool is_reachable = false;
    std::optional<Address> reached_from = {};
  };

  struct Use {
    std::string name;
    Address address;
  };

  /// Whether the bytes are of the kind that the constructor takes.
  static bool is_object(const std::string& bytes);

  /// The rest of the program enters at the constructors, and at the symbols that `is_entry`
  /// accepts. `main` is never an entry. Throws an Error if the file is damaged.
  ObjectFile(std::string bytes, const std::function<bool(const Symbol&)>& is_entry);

  const std::vector<Section>& sections() const { return sections_; }
  const std::vector<Symbol>& symbols() const { return symbols_; }

  /// Where reachable code and data refer to `main`, or to what other files define.
  const std::vector<Use>& uses() const { return uses_; }

  /// The file, changed so that what is not reachable neither defines nor needs any symbol. A
  /// variable that has the name of something in the C library is renamed.
  std::string without_unreachable() const;

 private:
  void read_sections();
  void read_symbols();
  void reach(std::size_t section, std::optional<Address> from);
  void follow_references();
  std::vector<Elf64_Rela> relocations_of(std::size_t section) const;
  const Symbol& target_of(const Elf64_Rela& relocation) const;

  std::string bytes_;
  std::vector<Elf64_Shdr> headers_;
  std::vector<Section> sections_;
  std::vector<std::size_t> relocations_;           ///< For each section, the one that holds them.
  std::vector<std::vector<Elf64_Word>> siblings_;  ///< For each section, those of its group.
  std::size_t symbol_table_ = 0;
  std::vector<Symbol> symbols_;
  std::vector<std::size_t> reached_;  ///< Nearest to an entry first.
  std::vector<Use> uses_;
};

}  // namespace gpulab::tool
