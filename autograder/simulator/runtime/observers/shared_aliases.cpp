#include "observers/shared_aliases.hpp"

#include <fmt/core.h>

#include "device.hpp"

namespace sim {
namespace {

constexpr const char* alias_advice =
    "Every extern __shared__ array starts at the same address. Declare one, and make the "
    "second a pointer to the element after the end of the first.";
constexpr std::uint64_t one_fault = UINT64_MAX;  // as Finding::allocation

}  // namespace
}  // namespace sim

void gpulab_sim::abi::use_alias(const char* name, const volatile void* element,
                                std::size_t struct_bytes, bool stores) noexcept {
  using namespace sim;
  const Launch& launch = device.launch;
  if (current == nullptr) return;
  const SiteId site = site_at(SIM_CALLER);
  auto& [latest, lost] = current->block->alias_stores[address_of(element)];
  if (stores) {
    if (latest.name != name) lost = latest;
    latest = {name, struct_bytes, site};
    return;
  }
  // A vector type and its numbers are two views of the same data on purpose. So are two names, if
  // one reads what the other has stored.
  if (lost.name != name || latest.struct_bytes != struct_bytes) {
    if (latest.name != name) latest = lost = {};
    return;
  }
  if (!first_time(Kind::SharedAlias, no_site)) return;
  report({Kind::SharedAlias,
          fmt::format("`{}` and `{}` are the same memory, and one overwrites the other", lost.name,
                      latest.name),
          alias_advice,
          {{latest.site, fmt::format("this stores to `{}`", latest.name)},
           {lost.site, fmt::format("it overwrites what was stored to `{}` here", lost.name)},
           {site, fmt::format("{} then reads `{}`", launch.describe(*current), name)}},
          Severity::Error,
          one_fault});
}

void gpulab_sim::abi::declare_aliases(const char* first, const char* second) noexcept {
  using namespace sim;
  if (current == nullptr || current->id != 0 || !first_time(Kind::SharedAlias, site_at(SIM_CALLER)))
    return;
  report({Kind::SharedAlias,
          fmt::format("`{}` and `{}` are the same memory", first, second),
          alias_advice,
          {{site_at(SIM_CALLER), "the second is declared here"}},
          Severity::Warning,
          one_fault});
}
