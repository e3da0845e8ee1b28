#include "grading/object_file.hpp"

#include <dlfcn.h>

#include <cstring>

#include "base/error.hpp"

namespace gpulab::tool {
namespace {

void require_whole(bool is_whole) {
  if (!is_whole) throw Error("the compiler wrote a damaged object file");
}

template <class T>
std::vector<T> read_array(const std::string& bytes, std::size_t offset, std::size_t size) {
  require_whole(offset <= bytes.size() && size <= bytes.size() - offset);
  std::vector<T> items(size / sizeof(T));
  if (!items.empty()) std::memcpy(items.data(), &bytes[offset], items.size() * sizeof(T));
  return items;
}

template <class T>
std::vector<T> read_array(const std::string& bytes, const Elf64_Shdr& section) {
  return read_array<T>(bytes, section.sh_offset, section.sh_size);
}

template <class T>
void write_array(std::string& bytes, std::size_t offset, const std::vector<T>& items) {
  std::memcpy(&bytes[offset], items.data(), items.size() * sizeof(T));
}

Elf64_Ehdr file_header(const std::string& bytes) {
  return read_array<Elf64_Ehdr>(bytes, 0, sizeof(Elf64_Ehdr)).front();
}

std::string name_in(const std::string& bytes, const Elf64_Shdr& names, std::size_t offset) {
  require_whole(names.sh_offset + offset < bytes.size());
  return &bytes[names.sh_offset + offset];
}

/// These describe every function, and nothing refers to them.
bool is_exception_table(const std::string& name) {
  return name == ".eh_frame" || name.starts_with(".gcc_except_table");
}

/// Any other kind, such as a list of constructors, is used though nothing refers to it.
bool is_used_only_by_reference(const std::string& name) {
  if (name.find(".Lubsan_data") != std::string::npos) return false;  // the simulator reads them all
  return name.starts_with(".text.") || name.starts_with(".data.") || name.starts_with(".rodata") ||
         name.starts_with(".bss.") || name.starts_with(".debug") || is_exception_table(name);
}

/// The rest of the program would call a variable named `signal` in place of the C library's
/// function.
bool hides_library_name(const ObjectFile::Symbol& symbol) {
  return symbol.is_data && !symbol.name.starts_with('_') &&
         dlsym(RTLD_DEFAULT, symbol.name.c_str()) != nullptr;
}

}  // namespace

bool ObjectFile::is_object(const std::string& bytes) {
  return bytes.starts_with(ELFMAG) && bytes.size() >= sizeof(Elf64_Ehdr) &&
         file_header(bytes).e_type == ET_REL;
}

ObjectFile::ObjectFile(std::string bytes, const std::function<bool(const Symbol&)>& is_entry)
    : bytes_(std::move(bytes)) {
  read_sections();
  read_symbols();
  for (const Symbol& symbol : symbols_) {
    if (symbol.is_local || symbol.name == "main" || !is_entry(symbol)) continue;
    reach(symbol.address.section, std::nullopt);
  }
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    const bool is_loaded = (headers_[i].sh_flags & SHF_ALLOC) != 0;
    if (is_loaded && !is_used_only_by_reference(sections_[i].name)) reach(i, std::nullopt);
    if (!is_exception_table(sections_[i].name)) continue;
    for (const Elf64_Rela& relocation : relocations_of(i)) {  // To the types that are caught.
      const std::size_t target = target_of(relocation).address.section;
      if (sections_[target].is_code || is_exception_table(sections_[target].name)) continue;
      reach(target, std::nullopt);
    }
  }
  follow_references();
}

void ObjectFile::read_sections() {
  // Numbers that are too large for the file's header are in that of section 0.
  const Elf64_Ehdr file = file_header(bytes_);
  const Elf64_Shdr first = read_array<Elf64_Shdr>(bytes_, file.e_shoff, sizeof first).front();
  const std::size_t count = file.e_shnum != 0 ? file.e_shnum : first.sh_size;
  const std::size_t names = file.e_shstrndx != SHN_XINDEX ? file.e_shstrndx : first.sh_link;
  headers_ = read_array<Elf64_Shdr>(bytes_, file.e_shoff, count * sizeof first);
  relocations_.resize(headers_.size());
  siblings_.resize(headers_.size());
  for (std::size_t i = 0; i < headers_.size(); ++i) {
    const Elf64_Shdr& header = headers_[i];
    sections_.push_back({name_in(bytes_, headers_.at(names), header.sh_name),
                         (header.sh_flags & SHF_EXECINSTR) != 0});
    if (header.sh_type == SHT_SYMTAB) symbol_table_ = i;
    if (header.sh_type == SHT_RELA) relocations_.at(header.sh_info) = i;
    if (header.sh_type != SHT_GROUP) continue;
    std::vector<Elf64_Word> members = read_array<Elf64_Word>(bytes_, header);
    require_whole(members.size() > 1);
    members.front() = i;  // In place of its flags, so that the group is reached with its members.
    for (const Elf64_Word member : members) siblings_.at(member) = members;
  }
  require_whole(symbol_table_ != 0);
}

void ObjectFile::read_symbols() {
  std::vector<Elf64_Word> large_indices;
  for (const Elf64_Shdr& header : headers_) {
    if (header.sh_type == SHT_SYMTAB_SHNDX) large_indices = read_array<Elf64_Word>(bytes_, header);
  }
  const Elf64_Shdr& table = headers_[symbol_table_];
  for (const Elf64_Sym& symbol : read_array<Elf64_Sym>(bytes_, table)) {
    std::size_t section = symbol.st_shndx < SHN_LORESERVE ? symbol.st_shndx : 0;
    if (symbol.st_shndx == SHN_XINDEX) section = large_indices.at(symbols_.size());
    symbols_.push_back({.name = name_in(bytes_, headers_.at(table.sh_link), symbol.st_name),
                        .address = {section, symbol.st_value},
                        .is_local = ELF64_ST_BIND(symbol.st_info) == STB_LOCAL,
                        .is_inline = !siblings_.at(section).empty(),
                        .is_data = ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT});
  }
}

std::vector<Elf64_Rela> ObjectFile::relocations_of(std::size_t section) const {
  if (relocations_[section] == 0) return {};
  return read_array<Elf64_Rela>(bytes_, headers_[relocations_[section]]);
}

const ObjectFile::Symbol& ObjectFile::target_of(const Elf64_Rela& relocation) const {
  return symbols_.at(ELF64_R_SYM(relocation.r_info));
}

void ObjectFile::reach(std::size_t section, std::optional<Address> from) {
  if (section == 0 || sections_[section].is_reachable) return;
  sections_[section].is_reachable = true;
  sections_[section].reached_from = from;
  reached_.push_back(section);
  for (const Elf64_Word sibling : siblings_[section]) reach(sibling, from);
}

void ObjectFile::follow_references() {
  for (std::size_t done = 0; done < reached_.size();) {
    const std::size_t section = reached_[done++];
    for (const Elf64_Rela& relocation : relocations_of(section)) {
      const Symbol& target = target_of(relocation);
      const Address here = {section, relocation.r_offset};
      if (target.address.section == 0 || (target.name == "main" && !target.is_local)) {
        uses_.push_back({target.name, here});
      } else {
        reach(target.address.section, here);
      }
    }
  }
}

std::string ObjectFile::without_unreachable() const {
  std::string bytes = bytes_;
  std::vector<Elf64_Shdr> headers = headers_;
  for (std::size_t i = 1; i < headers.size(); ++i) {
    if (sections_[i].is_reachable || is_exception_table(sections_[i].name)) continue;
    // A group without flags does not displace another file's copy of an inline function.
    if (headers[i].sh_type == SHT_GROUP) write_array<Elf64_Word>(bytes, headers[i].sh_offset, {0});
    const bool is_loaded = (headers[i].sh_flags & SHF_ALLOC) != 0;
    if (is_loaded && relocations_[i] != 0) headers[relocations_[i]].sh_size = 0;
  }

  Elf64_Shdr& names_header = headers[headers[symbol_table_].sh_link];
  std::string names = bytes.substr(names_header.sh_offset, names_header.sh_size);
  std::vector<Elf64_Sym> table = read_array<Elf64_Sym>(bytes, headers[symbol_table_]);
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Symbol& symbol = symbols_[i];
    if (symbol.is_local || symbol.address.section == 0) continue;
    if (hides_library_name(symbol)) {
      table[i].st_name = static_cast<Elf64_Word>(names.size());
      names += symbol.name + ".own" + '\0';
    }
    if (sections_[symbol.address.section].is_reachable && symbol.name != "main") continue;
    table[i] = {
        table[i].st_name, ELF64_ST_INFO(STB_WEAK, STT_NOTYPE), STV_DEFAULT, SHN_UNDEF, 0, 0};
  }
  write_array(bytes, headers[symbol_table_].sh_offset, table);
  names_header.sh_offset = bytes.size();
  names_header.sh_size = names.size();
  write_array(bytes, file_header(bytes).e_shoff, headers);
  return bytes + names;
}

}  // namespace gpulab::tool
