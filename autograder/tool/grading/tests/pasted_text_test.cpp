#include "grading/pasted_text.hpp"

#include <doctest/doctest.h>

namespace gpulab::tool {
namespace {

TEST_CASE("odd spaces in code become plain, in every language") {
  CHECK(with_plain_spaces({"a.cu",
                           "int\u00A0n\u200B =\u2009"
                           "1'000;\u00A0"}) == "int n = 1'000; ");
  CHECK(with_plain_spaces({"a.v", "assign y = '0\u00A0+ 8'd1;"}) == "assign y = '0 + 8'd1;");
  CHECK(with_plain_spaces({"a.cpp", "R\"(\nint\u00A0n;)\""}) == "R\"(\nint n;)\"");
  CHECK(with_plain_spaces({"a.js", "`\nint\u00A0n;`"}) == "`\nint n;`");
}

TEST_CASE("strings and comments keep their odd spaces") {
  for (const Source& source :
       {Source{"a.cu", "f('\"', \"\\\"\u00A0\"); // it's\u00A0"},
        Source{"a.cu", "R\"x()\"\n;\u00A0)x\" /*\u200B*/"}, Source{"a.cpp", "u8R\"(\"\u00A0)\""},
        Source{"a.js", "f('\u00A0', `\u00A0`)"}, Source{"a.js", "`"}}) {
    CHECK(with_plain_spaces(source) == source.text);
  }
}

TEST_CASE("a macro whose name ends in R opens no raw string") {
  CHECK(with_plain_spaces({"a.cu", "f(COLOR\"a\"); g(\u00A0);"}) == "f(COLOR\"a\"); g( );");
}

TEST_CASE("strings that open again and again do not overflow the stack") {
  for (const auto& [path, opening] : {std::pair{"a.cpp", "R\"("}, {"a.js", "`\\"}}) {
    std::string text;
    while (text.size() < 1 << 20) text += opening;
    text += " ;\n  ";
    CHECK(with_plain_spaces({path, text}).size() == text.size());
  }
}

TEST_CASE("a compile error names each quote, dash and ligature in code") {
  const Source source = {"a.cu", "// “ok”\nputs(\"–\");\nn = 2 − 1;\nﬂoat x;\nputs(‘a');"};
  Failure failure = {"compile-error", "does not compile"};
  name_pasted_character(source, failure);
  CHECK(failure.message ==
        "does not compile: line 3 has a typeset minus sign, −, where code needs -");
  REQUIRE(failure.locations.size() == 3);
  CHECK(failure.locations[1].line == 4);
  CHECK(failure.locations[1].note == "type fl in place of ﬂ");

  Failure other = {"wrong-result", "is wrong"};
  name_pasted_character(source, other);
  CHECK(other.message == "is wrong");
}

}  // namespace
}  // namespace gpulab::tool
