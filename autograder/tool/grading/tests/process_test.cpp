#include "base/process.hpp"

#include <doctest/doctest.h>
#include <sched.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"

namespace gpulab::tool {
namespace {

Outcome shell(const std::string& line, const Limits& limits = {}) {
  return run_process({.arguments = {"bash", "-c", line}, .limits = limits});
}

TEST_CASE("status, both outputs, folder and environment") {
  const Outcome outcome = run_process(
      {.arguments = {"bash", "-c", "cat; echo $PWD $A ${HOME-gone}; echo err >&2; exit 3"},
       .folder = "/",
       .environment = {{"A", "set"}, {"HOME", std::nullopt}}});
  CHECK(outcome.ending == Ending::exited);
  CHECK(outcome.code == 3);
  CHECK(outcome.output == "/ set gone\nerr\n");
}

TEST_CASE("a program that cannot start is an error, not a status") {
  CHECK_THROWS_WITH(run_process({{"/no/such/program"}}),
                    "cannot start /no/such/program: No such file or directory");
}

TEST_CASE("each way to end is told apart") {
  const Outcome crashed = shell("kill -SEGV $$");
  CHECK(crashed.ending == Ending::signalled);
  CHECK(crashed.code == SIGSEGV);
  CHECK(shell("while :; do :; done", {.cpu_seconds = 1}).ending == Ending::timeout);
  CHECK(shell("trap '' XCPU; exec >&- 2>&-; sleep 99", {.wall_seconds = 0.2}).ending ==
        Ending::timeout);
  CHECK(shell("x=x; for i in {1..26}; do x=$x$x; done; sleep 99; echo ${#x}",
              {.memory_bytes = 32 << 20})
            .ending == Ending::memory_limit);
  CHECK(run_process({.arguments = {"sleep", "99"}, .cancelled = [] { return true; }}).ending ==
        Ending::cancelled);
  const Outcome flood = shell("yes", {.output_bytes = 1000});
  CHECK(flood.ending == Ending::output_limit);
  CHECK(flood.output.size() == 1000);
}

TEST_CASE("waiting uses none of the processor time") {
  CHECK(shell("sleep 1.5", {.cpu_seconds = 1}).succeeded());
}

TEST_CASE("wall time counts while a program sleeps, and not while it is kept from running") {
  const Limits limits = {.cpu_seconds = 5, .wall_seconds = 0.5};
  CHECK(shell("sleep 99 & wait", limits).ending == Ending::timeout);
  // A child shares its processor with a rival that has a far higher priority, for 2 s.
  CHECK(shell("taskset -pc " + std::to_string(sched_getcpu()) +
                  " $$;"
                  "setsid timeout 2 sh -c 'while :; do :; done' &"
                  "nice -n 19 bash -c 'while ((SECONDS < 2)); do :; done'; true",
              limits)
            .succeeded());
}

TEST_CASE("a program that never gets its processor time is an error, and no timeout") {
  CHECK_THROWS_WITH_AS(shell("kill -STOP $$", {.cpu_seconds = 5, .wall_seconds = 0.05}),
                       "the machine is too busy: in 1 s, a program did not get its 5 s of "
                       "processor time. Run the command again when there is less load.",
                       Error);
}

TEST_CASE("what a program leaves running is ended with it") {
  const TemporaryFolder folder;
  const std::string lock = (folder.path() / "lock").string();
  CHECK(shell("exec 9>'" + lock + "'; flock 9; sleep 999 &").succeeded());
  CHECK(run_process({{"flock", "--wait", "60", lock, "true"}}).succeeded());
}

TEST_CASE("parallel_for does each index once, and passes an exception on") {
  std::atomic<std::size_t> total = 0;
  parallel_for(101, [&](std::size_t i) { total += i; });
  CHECK(total == 5050);
  CHECK_THROWS_AS(parallel_for(9, [](std::size_t) { throw Error("no"); }), Error);
}

}  // namespace
}  // namespace gpulab::tool
