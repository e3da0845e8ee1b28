// Plain C++ has no device to wait for, and nothing of it is counted.
#include "device.hpp"

namespace harness {

void require_device() {}
std::optional<Failure> call_and_wait(Call task) { return call_and_catch(task); }
void begin_counting() {}
void end_counting(const std::string&, std::size_t) {}
std::optional<Failure> find_host_work(const RunOptions&) { return std::nullopt; }

}  // namespace harness
