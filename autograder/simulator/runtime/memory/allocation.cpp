#include "memory/allocation.hpp"

#include <fmt/core.h>

#include <cctype>
#include <vector>

#include "device.hpp"

namespace sim {
namespace {

// From `cudaMalloc((void**)&d_x, bytes)` it takes `d_x`, and likewise from `device_vector<T>
// d_x(n)`.
// Of several allocations on the line, it takes the one that follows `earlier` others.
std::string name_on_line(const std::string& text, std::size_t earlier) {
  std::vector<std::size_t> addresses;
  for (std::size_t call = 0; (call = text.find("lloc", call + 1)) != std::string::npos;) {
    const std::size_t address = text.find('&', call);
    if (address < text.find_first_of(",;", call)) addresses.push_back(address);
  }
  std::size_t start = std::string::npos;
  if (!addresses.empty()) {
    start = addresses[earlier % addresses.size()];
  } else if (text.find("_vector<") != std::string::npos && text.find("),") == std::string::npos) {
    start = text.find("> ");
  }
  if (start == std::string::npos) return {};
  start = text.find_first_not_of("&>( ", start);
  if (start == std::string::npos) return {};
  return text.substr(start, text.find_first_of(",;=(){ ", start) - start);
}

}  // namespace

std::string Label::resolve() const {
  if (!name.empty()) return name;
  // Sites are numbered in the order in which they first ran.
  const RuntimeLock lock(device.worker_mutex);
  const std::set<SiteId>& sites = device.arena.sites();
  const auto earlier = std::count_if(sites.begin(), sites.lower_bound(site), [&](SiteId other) {
    return source_line(other) == source_line(site);
  });
  return name_on_line(source_text(site), earlier);
}

bool Allocation::is_named_here() const {
  if (origin != Origin::Variable || host_may_touch() || address_given) return false;
  const std::string text = ' ' + source_text(site_here());
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (std::size_t at = 0; (at = text.find(label.name, at + 1)) != std::string::npos;) {
    if (!in_word(text[at - 1]) && !in_word(text[at + label.name.size()])) return true;
  }
  return false;
}

std::string Allocation::describe() const {
  const char* where = space == Space::Shared     ? "shared"
                      : space == Space::Constant ? "constant"
                      : space == Space::Managed  ? "managed"
                      : space == Space::Pinned   ? "pinned"
                                                 : "device";
  const std::string name = label.resolve();
  if (name.empty()) return fmt::format("a {} allocation of {} bytes", where, end);
  const bool single = origin == Origin::Variable && layout.bytes == layout.element_bytes;
  return fmt::format("{} {} `{}`", where, single ? "variable" : "array", name);
}

std::string Allocation::describe_element(Offset offset, std::size_t size) const {
  const auto step = static_cast<Offset>(layout.element_bytes != 0 ? layout.element_bytes : size);
  const Offset distance = offset - element_zero;
  const Offset index = distance >= 0 ? distance / step : (distance - step + 1) / step;
  const auto columns = static_cast<Offset>(layout.columns);
  if (columns == 0 || index < 0) return fmt::format("element {}", index);
  return fmt::format("element [{}][{}]", index / columns, index % columns);
}

std::string Allocation::describe_size(std::size_t size) const {
  const std::size_t bytes = end - element_zero;
  const std::size_t count = bytes / (layout.element_bytes != 0 ? layout.element_bytes : size);
  if (layout.columns != 0)
    return fmt::format("{} x {} elements", count / layout.columns, layout.columns);
  const std::string elements = fmt::format("{} element{}", count, count == 1 ? "" : "s");
  const bool sized_in_bytes = layout.element_bytes == 0 || origin == Origin::DynamicShared;
  return sized_in_bytes ? fmt::format("{} ({} bytes)", elements, bytes) : elements;
}

bool Allocation::holds_filler(Offset offset, std::size_t size) const {
  const char* bytes = pointer_to(base + offset);
  return size >= 4 && std::all_of(bytes, bytes + size, [](char byte) { return byte == filler; });
}

}  // namespace sim
