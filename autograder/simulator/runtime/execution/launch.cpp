#include "execution/launch.hpp"

#include <fmt/core.h>

#include "device.hpp"

namespace sim {
namespace {

// From "T = float; int N = 4" it makes "<float, 4>".
std::string template_arguments(std::string_view bindings) {
  std::string text;
  while (!bindings.empty()) {
    const std::string_view binding = bindings.substr(0, bindings.find(';'));
    const std::size_t equals = binding.find(" = ");
    // The compiler also lists the type aliases in the signature, such as size_t.
    const bool alias = binding.substr(0, equals).ends_with("_t");
    if (equals != std::string_view::npos && !alias) {
      text += fmt::format("{}{}", text.empty() ? "" : ", ", binding.substr(equals + 3));
    }
    bindings.remove_prefix(std::min(bindings.size(), binding.size() + 1));
  }
  return text.empty() ? text : '<' + text + '>';
}

}  // namespace

std::vector<Allocation*> Launch::used_allocations() const {
  std::vector<Allocation*> used = device.arena.live();
  std::erase_if(used, [&](const Allocation* each) { return each->prepared_at != first_tick; });
  return used;
}

// A signature reads "void {anonymous}::transpose(float*, int) [with int Padding = 0]".
std::string Launch::name() const {
  if (signature == nullptr) return call.name;
  const std::string_view text = signature.load();
  std::string_view plain = text.substr(0, text.find_first_of("(<"));
  plain.remove_prefix(plain.find_last_of(" :") + 1);
  const std::size_t with = text.find(" [with ");
  if (with == std::string_view::npos) return std::string(plain);
  return std::string(plain) + template_arguments(text.substr(with + 7, text.size() - with - 8));
}

std::string Launch::describe(std::uint64_t block, unsigned thread) const {
  const uint3 t = coordinates(thread, shape.block);
  const uint3 b = coordinates(block, shape.grid);
  return fmt::format("thread ({},{},{}) of block ({},{},{})", t.x, t.y, t.z, b.x, b.y, b.z);
}

}  // namespace sim
