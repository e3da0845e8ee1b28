#include "handout/update_plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "handout/contents.hpp"
#include "handout/files.hpp"

namespace gpulab::handout {
namespace {

/// `base` and `present` are digests, and are empty for no file.
std::optional<Action> action_for_incoming(const Record& incoming, const std::string& base,
                                          const std::string& present) {
  if (present == incoming.digest) return std::nullopt;
  if (present.empty()) return base.empty() ? Action::add : Action::restore;
  if (present == base) return Action::replace;
  if (base != incoming.digest) return incoming.work ? Action::put_beside : Action::replace_edited;
  return incoming.work ? std::nullopt : std::optional(Action::keep_edited);
}

Action action_for_dropped(const Record& base, const std::string& present) {
  if (present == base.digest) return Action::remove;
  return base.work ? Action::keep_orphan : Action::remove_edited;
}

}  // namespace

bool goes_back(const Manifest& before, const Manifest& incoming) {
  if (incoming.released >= before.released) return false;
  const std::vector<std::string> known = before.labs();
  bool adds_a_lab = false;
  for (const auto& [path, record] : incoming.files) {
    if (!record.lab.empty() && !tool::contains(known, record.lab)) {
      adds_a_lab = true;
    } else if (!path.ends_with(".md") && record.digest != before.digest_of(path)) {
      return true;  // Pages do not count, since their links depend on the labs.
    }
  }
  return !adds_a_lab;
}

UpdatePlan plan_update(const fs::path& copy, const std::optional<Manifest>& before,
                       const Manifest& incoming) {
  const Manifest base = before.value_or(Manifest{});
  UpdatePlan plan{{}, incoming};
  if (!goes_back(base, incoming))
    plan.manifest.released = std::max(base.released, incoming.released);
  const std::vector<std::string> labs = incoming.labs();
  for (const auto& [path, record] : base.files) {
    if (incoming.files.contains(path)) continue;
    if (!record.lab.empty() && !tool::contains(labs, record.lab)) {
      plan.manifest.files[path] = record;
    } else if (is_taken(copy / path)) {
      plan.steps.push_back({action_for_dropped(record, digest_of_file(copy / path)), path});
    }
  }
  if (!before) {
    // The build takes every source that it finds, so those of an older tool would break it.
    for (const std::string& path : tool_sources(copy)) {
      if (!incoming.files.contains(path)) plan.steps.push_back({Action::remove_edited, path});
    }
  }
  for (const auto& [path, record] : incoming.files) {
    const std::string present = digest_of_file(copy / path);
    if (const auto action = action_for_incoming(record, base.digest_of(path), present)) {
      plan.steps.push_back({*action, path});
    }
  }
  return plan;
}

}  // namespace gpulab::handout
