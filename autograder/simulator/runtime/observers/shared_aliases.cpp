#include "observers/shared_aliases.hpp"

#include <fmt/core.h>

#include "device.hpp"

void gpulab_sim::abi::use_alias(const char* name, const volatile void* element,
                                std::size_t struct_bytes, bool stores) noexcept {
  using namespace sim;
  Launch& launch = device.launch;
  if (current == nullptr) return;
  if (!launch.uses_several_aliases) {
    const char* known = launch.only_alias;
    if (known == nullptr) launch.only_alias = known = name;
    if (known == name) return;
    launch.uses_several_aliases = true;
  }
  const SiteId site = site_at(SIM_CALLER);
  auto& [latest, lost] = current->block->alias_stores[address_of(element)];
  if (stores) {
    if (latest.name != name) lost = latest;
    latest = {name, struct_bytes, site};
    return;
  }
  // A vector type and its numbers are two views of the same data on purpose.
  if (lost.name != name || latest.struct_bytes != struct_bytes ||
      !first_time(Kind::SharedAlias, no_site))
    return;
  report({Kind::SharedAlias,
          fmt::format("`{}` and `{}` are the same memory, and one overwrites the other", lost.name,
                      latest.name),
          "Every extern __shared__ array starts at the same address. Declare one, and make the "
          "second a pointer to the element after the end of the first.",
          {{latest.site, fmt::format("this stores to `{}`", latest.name)},
           {lost.site, fmt::format("it overwrites what was stored to `{}` here", lost.name)},
           {site, fmt::format("{} then reads `{}`", launch.describe(*current), name)}}});
}
