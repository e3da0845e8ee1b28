#include "bench/study/labels.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "reports/text.hpp"

namespace gpulab::study {
namespace {

std::string look_up(const std::map<std::string, std::string>& words, const std::string& key) {
  const auto found = words.find(key);
  return found == words.end() ? key : found->second;
}

}  // namespace

std::string side_text(int side) { return reports::with_commas(side) + "²"; }

std::string kind_text(const std::string& kind) {
  return look_up({{"cpu", "CPU"},
                  {"cpu-device", "CPU device"},
                  {"software", "software renderer"},
                  {"gpu", "GPU"},
                  {"estimate", "estimate from place and route"}},
                 kind);
}

std::string label(const Results& results, const Platform& platform) {
  for (const Sweep& sweep : results.sweeps) {
    if (sweep.platform != platform.name || sweep.samples.empty()) continue;
    if (sweep.kind == "cpu" || sweep.kind == "gpu") continue;
    return platform.title + " (" + look_up({{"cpu-device", "CPU device"}}, sweep.kind) + ")";
  }
  return platform.title;
}

std::string Gap::heading() const {
  const std::string status = look_up({{"not-started", "not started"},
                                      {"compile-error", "does not compile"},
                                      {"wrong", "wrong result"},
                                      {"crash", "crashed"},
                                      {"timeout", "out of time"}},
                                     sweep->status);
  return kernels.empty() ? status : tool::join(kernels) + ": " + status;
}

std::vector<Gap> gaps(const Results& results, const Platform& platform) {
  std::vector<Gap> found;
  bool has_times = false;
  for (const Kernel& kernel : results.kernels) {
    const Sweep* sweep = results.find(platform, kernel);
    if (sweep == nullptr) continue;
    has_times |= sweep->status == "ok";
    if (sweep->status == "ok") continue;
    auto gap = std::ranges::find_if(found, [&](const Gap& known) {
      return known.sweep->status == sweep->status && known.sweep->message == sweep->message;
    });
    if (gap == found.end()) gap = found.insert(gap, {sweep, {}});
    gap->kernels.push_back(kernel.title);
  }
  if (!has_times && found.size() == 1) found.front().kernels.clear();
  return found;
}

}  // namespace gpulab::study
