#include "observers/accumulators.hpp"

#include "observers/async_reports.hpp"

#include "device.hpp"

namespace sim {
namespace {

bool overlap(Range one, Range other) {
  return one.contains(other.first) || other.contains(one.first);
}

void report_missing_wgmma_fence(SiteId product, SiteId use) {
  if (!first_time(Kind::Race, product, use)) return;
  Finding finding{Kind::Race,
                  "a wgmma.mma_async lacks its wgmma.fence",
                  "The tensor cores use the accumulators' registers while the thread runs on. "
                  "Execute wgmma.fence before the first wgmma.mma_async, and again whenever other "
                  "code has read or written the accumulators.",
                  {{product, device.launch.describe(*current) + " starts it"}}};
  if (use != no_site)
    finding.places.push_back({use, "it has used the accumulators here, with no fence since"});
  report(std::move(finding));
}

void watch_range(Range bytes, const AsyncAccess& product) {
  std::vector<Accumulators>& watched = current->extras().accumulators;
  std::erase_if(watched, [&](const Accumulators& known) {
    if (overlap(known.bytes, bytes) && known.used_at != no_site)
      report_missing_wgmma_fence(product.start.site(), known.used_at);
    return known.bytes.first == bytes.first && known.bytes.size == bytes.size;
  });
  watched.push_back({bytes, product});
  current->has_accumulators = true;
}

}  // namespace

void watch_accumulators(std::span<const Address> variables, const AsyncAccess& product) {
  if (!current->extras().has_wgmma_fence) report_missing_wgmma_fence(product.start.site(), no_site);
  for (std::size_t i = 0; i < variables.size();) {
    Range run{variables[i], 0};
    for (; i < variables.size() && variables[i] == run.first + run.size; ++i)
      run.size += sizeof(float);
    if (run.first != 0) watch_range(run, product);
  }
}

void check_accumulator_use(Address address, std::size_t size, Access access, Address caller) {
  for (Accumulators& watched : current->extras().accumulators) {
    if (!overlap(watched.bytes, {address, size})) continue;
    const SiteId site = site_at(caller);
    const auto& [start, group] = watched.product;
    if (!group->waits.empty()) {
      watched.used_at = site;
    } else if (first_time(Kind::Race, site, start.site())) {
      report(
          {Kind::Race,
           "an accumulator is used before its wgmma is waited for",
           group->is_closed
               ? "wgmma.mma_async only starts the product. Execute wgmma.wait_group 0 before "
                 "using the sums. A number above 0 leaves that many of the latest groups running."
               : "A wait covers only the products that were committed before it. Execute "
                 "wgmma.commit_group, then wgmma.wait_group 0, before using the sums.",
           {{start.site(), "this wgmma may still be adding to it"},
            {site, describe_use(*current, access)}}});
    }
  }
}

void fence_accumulators(Thread& thread) {
  thread.extras().has_wgmma_fence = true;
  for (Accumulators& watched : thread.extras().accumulators) watched.used_at = no_site;
}

}  // namespace sim
