#include "timing/operation_log.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "support/json.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr std::uint64_t operations_listed = 1000;

/// The operations of one name that have not been written.
struct Repeats {
  double longest = 0;  // of all with that name
  std::uint64_t count = 0;
  std::size_t stream = 0;
  double end = 0;
  Duration sum;
};

std::map<std::string, Repeats>& repeats_by_name() {
  static auto* repeats = new std::map<std::string, Repeats>;  // used after static destructors
  return *repeats;
}

void write_operation(const std::string& name, std::size_t stream, double start,
                     const Duration& duration, std::uint64_t count) {
  constexpr auto engine_names =
      std::to_array({"multiprocessors", "copy-to-device", "copy-to-host"});
  write_event(fmt::format(
      R"({{"event":"operation","name":{},"engine":"{}","stream":{},)"
      R"("start":{:.3f},"microseconds":{:.3f},"count":{},"estimate":{}}})",
      json_string(name), engine_names[static_cast<std::size_t>(duration.engine)], stream, start,
      duration.microseconds, count, duration.details.empty() ? "null" : duration.details));
}

}  // namespace

void log_operation(const std::string& name, std::size_t stream, double start,
                   const Duration& duration) {
  static std::uint64_t operations = 0;
  Repeats& repeats = repeats_by_name()[name];
  if (++operations <= operations_listed || duration.microseconds > repeats.longest) {
    repeats.longest = std::max(repeats.longest, duration.microseconds);
    return write_operation(name, stream, start, duration, 1);
  }
  ++repeats.count;
  repeats.stream = stream;
  repeats.end = std::max(repeats.end, start + duration.microseconds);
  repeats.sum = {repeats.sum.microseconds + duration.microseconds, duration.engine};
}

void finish_operation_log() {
  for (const auto& [name, repeats] : repeats_by_name()) {
    if (repeats.count == 0) continue;
    write_operation(name, repeats.stream, repeats.end - repeats.sum.microseconds, repeats.sum,
                    repeats.count);
  }
}

}  // namespace sim
