// Reading students' sources, solutions' markers and lectures' anchors.
#include <doctest/doctest.h>

#include "authoring/proof.hpp"
#include "authoring/skeleton.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "grading/source_text.hpp"

namespace gpulab::tool {
using namespace std::string_literals;
namespace {

TEST_CASE("every common encoding gives the same text") {
  const std::string expected = "a\n\xC3\xA9\n";
  for (const std::string& bytes :
       {expected, "\xEF\xBB\xBF" + expected, "a\r\n\xE9\r\n"s, "a\r\xE9\r"s,
        "\xFF\xFE"
        "a\0\r\0\n\0\xE9\0\n\0"s,
        "\xFE\xFF\0a\0\n\0\xE9\0\n"s, "a\0\n\0\xE9\0\n\0"s}) {
    CHECK(decode_text(bytes) == expected);
  }
  CHECK(decode_text("") == "");
}

TEST_CASE("comments in a code page are read, and never swallow the next line") {
  CHECK(decode_text("// \x94z\x97\xF1\x82\xCC\x95\\\nputs(\"\\n~\");") ==
        "// 配列の表\nputs(\"\\n~\");");
  CHECK(decode_text("// \xF1\xF3\xEC\xEC\xE0 \xFD\xEB\xE5\xEC\xE5\xED\xF2\xEE\xE2") ==
        "// сумма элементов");
  CHECK(decode_text("// sou\xE8"
                    "et prvk\xF9") == "// součet prvků");
  // Too short for the detector, each of these ends in the byte of a backslash.
  for (const char* comment : {"\x95\\", "\x83\\", "\x8D\\", "\x97\\", "\xA5\\", "\xB3\\"}) {
    CHECK_FALSE(contains(*decode_text("// "s + comment + "\r\nf();"), "\\\n"));
  }
}

TEST_CASE("what is not text is refused") {
  CHECK_FALSE(decode_text("\177ELF\2\1\0\0"s));
  CHECK_FALSE(
      decode_text("\xFF\xFE"
                  "a\0b"s));
}

TEST_CASE("comments hide text, but strings do not start comments") {
  CHECK(line_of("// f()\n/* f()\n*/ f()\n", "f()") == 3);
  CHECK(line_of("puts(\"//\"); f();", "f()") == 1);
  CHECK(line_of("int n = 1'000; // f()", "f()") == 0);
  CHECK(line_of("char c = '\"'; // f()", "f()") == 0);
  CHECK(line_of("/* f()", "f()") == 0);
}

TEST_CASE("includes are matched to their libraries") {
  const std::string source =
      "// #include <cub/cub.cuh>\n#include <cublas_v2.h>\n # include \"thrust/sort.h\"\n";
  CHECK(line_including(source, "cub") == 0);
  CHECK(line_including(source, "cublas") == 2);
  CHECK(line_including(source, "thrust") == 3);
}

TEST_CASE("a skeleton keeps the marked text and the indentation, and drops the answer") {
  CHECK(make_skeleton({"f.cu",
                       "a\n  // BEGIN SOLUTION\n  //| // TODO\n  //|\n  //|   b\n  answer\n"
                       "  // END SOLUTION\nc\n"}) == "a\n  // TODO\n\n    b\nc\n");
}

TEST_CASE("markers that could leak the answer are refused") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"answer\n", "f.cu:1: no `// BEGIN SOLUTION`"},
      {"a\n// BEGIN SOLUTION\n", "f.cu:2: BEGIN SOLUTION without"},
      {"// END SOLUTION\n", "f.cu:1: END SOLUTION without"},
      {"// BEGIN SOLUTION\n// BEGIN SOLUTION\n", "f.cu:2: BEGIN SOLUTION inside"},
      {"f() {  // BEGIN SOLUTION\n", "f.cu:1: a marker must be alone"},
      {"//| text\n", "f.cu:1: a //| line outside"}};
  for (const auto& each : cases) {
    CHECK_THROWS_WITH(make_skeleton({"f.cu", each.first}), doctest::Contains(each.second.c_str()));
  }
}

TEST_CASE("anchors come from headings and tags, not from code") {
  CHECK(markdown_anchors(
            "# The `float4` trick, again\n```\n# comment\n```\n#no\n<a id=\"x\"></a>\n") ==
        std::vector<std::string>{"the-float4-trick-again", "x"});
}

TEST_CASE("words are quoted for a shell, and output is made harmless") {
  CHECK(shell_quote("./a-b") == "./a-b");
  CHECK(shell_quote("it's $HOME") == R"('it'\''s $HOME')");
  CHECK(printable("\x1b[0m\xC3\xA9\xC3\t\xED\xA0\x80") == "?[0m\xC3\xA9?\t???");
}

}  // namespace
}  // namespace gpulab::tool
