#include "observers/instructions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "hooks/check_records.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr std::size_t most_instructions = 8192;  // any more are counted as written
constexpr int widest_access = 16;

bool is_plain(const Request& request) {
  return request.access == Access::Read || request.access == Access::Write;
}

int first_lane_distance(const Request& from, const Request& to) {
  const int lane = std::countr_zero(to.lanes);
  return static_cast<int>(to.addresses[lane] - from.addresses[lane]);
}

bool is_at_distance(const Request& from, const Request& to, int distance) {
  if (from.allocation != to.allocation || (to.lanes & ~from.lanes) != 0) return false;
  std::uint32_t differences = 0;
  const auto compare = [&](int lane) {
    differences |= to.addresses[lane] - from.addresses[lane] - distance;
  };
  if (to.lanes == all_lanes) {
    for (int lane = 0; lane < warp_size; ++lane) compare(lane);
  } else {
    for_each_lane(to.lanes, compare);
  }
  return differences == 0;
}

/// The distance between the two in every lane, if it is as small as within one vector.
std::optional<int> short_distance(const Request& from, const Request& to) {
  const int distance = first_lane_distance(from, to);
  const bool is_short = distance > -widest_access && distance < widest_access;
  if (is_short && from.size == to.size && is_at_distance(from, to, distance)) return distance;
  return std::nullopt;
}

/// Whether the two are at different places within a vector in every lane, as two members are.
bool are_different_members(const Request& one, const Request& other) {
  bool different = one.size == other.size && (other.lanes & ~one.lanes) == 0;
  for_each_lane(other.lanes, [&](int lane) {
    different &= (other.addresses[lane] - one.addresses[lane]) % widest_access != 0;
  });
  return different;
}

/// Whether the compiler must fear that `between` touches what `moved` does.
bool may_overlap(const Request& between, const Request& moved, bool merging) {
  const Space space = moved.allocation->space;
  if (space == Space::Constant || between.allocation->space == Space::Constant) return false;
  if (between.allocation != moved.allocation &&
      (space == Space::Shared || between.allocation->space == Space::Shared ||
       device.launch.restricted)) {
    return false;
  }
  // If it is at the very same address, its value is in a register.
  return !is_plain(between) || !(merging ? are_different_members(between, moved)
                                         : short_distance(between, moved).has_value());
}

std::uint32_t address_bits(const Request& request) {
  std::uint32_t bits = 0;
  if (request.lanes == all_lanes) {
    for (const std::uint32_t address : request.addresses) bits |= address;
  } else {
    for_each_lane(request.lanes, [&](int lane) { bits |= request.addresses[lane]; });
  }
  return bits;
}

bool can_widen(const Instruction& instruction, int doublings) {
  const unsigned width = instruction.latest.size << doublings;
  const Space space = instruction.latest.allocation->space;
  return width <= widest_access && instruction.address_bits % width == 0 &&
         space != Space::Constant && (space != Space::Shared || instruction.latest.size > 1);
}

RequestSum total(const Instruction& instruction, int doublings = 0) {
  RequestSum sum = instruction.sums[0][doublings];
  return sum += instruction.sums[1][doublings];
}

void remove(Instruction& instruction) {
  add_requests(instruction.latest, instruction.latest.size, -total(instruction));
  instruction.is_gone = true;
}

/// For each line, its accesses to global memory that have a neighbour, by array and place in a
/// vector. They are taken for members of a struct only if the line has enough of those.
using Neighbours = std::map<SourceLine, std::set<std::pair<const Allocation*, int>>>;

Neighbours find_neighbours(const std::vector<Instruction*>& instructions) {
  Neighbours neighbours;
  for (const Instruction* instruction : instructions) {
    const Request& example = instruction->latest;
    const auto is_in_vector = [&](Instruction::Link link) {
      return link.distance != 0 && (can_widen(*instruction, 1) || can_widen(*link.other, 1));
    };
    if (instruction->is_gone || example.allocation->space == Space::Shared ||
        std::ranges::none_of(instruction->links, is_in_vector))
      continue;
    neighbours[source_line(example.site)].emplace(
        example.allocation, example.addresses[std::countr_zero(example.lanes)] % widest_access);
  }
  return neighbours;
}

/// Merges the instructions that fill one aligned vector from `first` on, if there are such.
void merge(Instruction& first, int doublings, const Neighbours& neighbours) {
  if (first.is_gone || !can_widen(first, doublings)) return;
  const Request& example = first.latest;
  const int width = example.size << doublings;
  std::vector<Instruction*> parts = {&first};
  for (int distance = example.size; distance < width; distance += example.size) {
    const auto part = std::ranges::find_if(first.links, [&](Instruction::Link link) {
      return link.distance == -distance && !link.other->is_gone &&
             total(*link.other).lanes == total(first).lanes;
    });
    if (part != first.links.end()) parts.push_back(part->other);
  }
  const bool shared = example.allocation->space == Space::Shared;
  const bool loads_three_of_four = shared && is_read(example.access) && parts.size() == 3;
  if (parts.size() != 1U << doublings && !loads_three_of_four) return;
  // The compiler aligns shared arrays as it needs. Of a pointer it knows only the type.
  const auto is_aligned = [&](const Instruction* part) {
    const SourceLine line = source_line(part->latest.site);
    return count_aligned_members(line, width) >= neighbours.at(line).size();
  };
  const auto stated = device.sites.stated_alignments.find(device.sites.calls[example.site].at(0));
  if (!shared &&
      (stated != device.sites.stated_alignments.end() ? std::cmp_less(stated->second, width)
                                                      : !std::ranges::all_of(parts, is_aligned))) {
    return;
  }
  add_requests(example, width, total(first, doublings));
  for (Instruction* part : parts) {
    remove(*part);
    widen_sample(part->latest, width);
  }
}

}  // namespace

bool Instructions::holds(Instruction::Link link, const Request& request, CodePlace place) const {
  const Instruction& earlier = *link.other;
  if (earlier.place.segment != place.segment ||
      !is_at_distance(earlier.latest, request, link.distance)) {
    return false;
  }
  // A load moves up to the earlier instruction, and an earlier store moves down.
  const bool stores = !is_read(request.access);
  const Log& log = logs_[stores ? 1 : 0];
  const std::uint64_t first = earlier.log_sizes[stores ? 1 : 0];
  if (log.size - first > log.entries.size()) return false;
  for (std::uint64_t i = first; i < log.size; ++i) {
    if (may_overlap(log.entries[i % log.entries.size()]->latest, stores ? earlier.latest : request,
                    link.distance != 0)) {
      return false;
    }
  }
  return true;
}

Instruction* Instructions::find(const Request& request, CodePlace place) {
  Instruction* expected = previous_ != nullptr ? previous_->successor : nullptr;
  if (expected != nullptr && expected->place.instruction == place.instruction) return expected;
  if (const auto known = by_place_.find(place.instruction); known != by_place_.end())
    return &known->second;
  if (all_.size() == most_instructions) return nullptr;

  Instruction& instruction = by_place_[place.instruction];
  instruction.invariant = is_plain(request);
  for (Instruction* earlier : all_) {
    const Request& other = earlier->latest;
    const std::optional<int> distance = short_distance(other, request);
    if (distance && is_plain(request) && is_plain(other) &&
        (other.access == request.access || (is_read(request.access) && *distance == 0))) {
      instruction.links.push_back({earlier, *distance});
    }
  }
  return all_.emplace_back(&instruction);
}

void Instructions::observe(const Request& request, CodePlace place) {
  const RequestSum sum = count_request(request);
  time_request(request, place);
  Instruction* found = find(request, place);
  if (previous_ != nullptr) previous_->successor = found;
  previous_ = found;
  if (found == nullptr) return;

  Instruction& instruction = *found;
  std::erase_if(instruction.links,
                [&](Instruction::Link link) { return !holds(link, request, place); });
  if (place.repeats && instruction.invariant)
    instruction.invariant = holds({&instruction, 0}, request, place);
  instruction.latest = request;
  instruction.place = place;
  if (can_widen(instruction, 1)) instruction.address_bits |= address_bits(request);

  std::array<RequestSum, 3>& sums = instruction.sums[place.repeats ? 1 : 0];
  sums[0] += sum;
  for (int doublings = 1; doublings <= 2 && can_widen(instruction, doublings); ++doublings)
    sums[doublings] += cost_if_wider(request, doublings);
  if (!is_read(request.access)) logs_[0].add(instruction);
  logs_[1].add(instruction);
  instruction.log_sizes = {logs_[0].size, logs_[1].size};
}

void Instructions::optimise() {
  for (Instruction* instruction : all_) {
    const Request& example = instruction->latest;
    if (std::ranges::count(instruction->links, 0, &Instruction::Link::distance) > 0) {
      remove(*instruction);
    } else if (instruction->invariant) {
      add_requests(example, example.size, -instruction->sums[1][0]);
      instruction->sums[1] = {};
    }
  }
  // The first part of a vector need not be the first to run, so links now go both ways.
  for (Instruction* instruction : all_) {
    for (const auto& [earlier, distance] : instruction->links)
      earlier->links.push_back({instruction, -distance});
  }
  const Neighbours neighbours = find_neighbours(all_);
  for (const int doublings : {2, 1}) {
    for (Instruction* instruction : all_) merge(*instruction, doublings, neighbours);
  }
}

}  // namespace sim
