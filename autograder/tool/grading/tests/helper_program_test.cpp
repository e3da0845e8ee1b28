#include "base/helper_program.hpp"

#include <doctest/doctest.h>

using gpulab::tool::Invocation;

TEST_CASE("a command line reaches a helper program unchanged") {
  const Invocation sent{
      "view", {{"lab", "12"}, {"input", "a=b c.png"}, {"out", ""}}, {"x=1", "--", "--zoom"}};
  const Invocation received = Invocation::from_words(sent.words());
  CHECK(received.command == sent.command);
  CHECK(received.values == sent.values);
  CHECK(received.passed_on == sent.passed_on);
}

TEST_CASE("a helper program that is started with no words has no command") {
  CHECK(Invocation::from_words({}).command.empty());
}
