#include "check_fft.hpp"

TEST_CASE("transforms no signal" * watched) { check_random(fft, 0); }

TEST_CASE("turns a lone 1, at point 256, into 1, -i, -1, i and so on" * watched) {
  check_lone_one(fft);
}

TEST_CASE("transforms 2 signals" * watched) {
  harness::measure("large", 2 * std::size_t{fft_size});
  check_random(fft, 2);
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check_random(fft, 1); });
}

TEST_CASE("transforms 37 signals, 1,031, and then 1" * on_devices) {
  check_random(fft, 37);
  check_many(fft);
  check_random(fft, 1);
}
