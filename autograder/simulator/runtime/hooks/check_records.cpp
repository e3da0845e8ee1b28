#include "hooks/check_records.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

namespace sim {
namespace {

// Nothing lists the records, but they are plain to recognise among the program's data.
std::vector<const AlignmentCheck*> find_member_checks() {
  constexpr std::uint16_t not_a_number_type = 0xffff;
  std::vector<const AlignmentCheck*> checks;
  const Range data = program_data();
  for (Address at = (data.first + 7) / 8 * 8; data.contains(at + sizeof(AlignmentCheck) - 1);
       at += 8) {
    const auto* check = pointer_to<AlignmentCheck>(at);
    if (check->use == AlignmentCheck::member && check->log_alignment < 16 &&
        is_read_only(address_of(check->location.file)) &&
        (data.contains(address_of(check->type)) || is_read_only(address_of(check->type))) &&
        check->type->kind == not_a_number_type) {
      checks.push_back(check);
    }
  }
  return checks;
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

std::size_t struct_alignment_at(SiteId site) {
  static const std::vector<const AlignmentCheck*> checks = find_member_checks();
  const SourceLine where = source_line(site);
  std::size_t alignment = 1;
  for (const AlignmentCheck* check : checks) {
    if (static_cast<int>(check->location.line) == where.line &&
        file_name(check->location.file) == file_name(where.file)) {
      alignment = std::max(alignment, std::size_t{1} << check->log_alignment);
    }
  }
  return alignment;
}

}  // namespace sim
