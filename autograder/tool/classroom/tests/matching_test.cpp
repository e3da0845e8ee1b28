#include <fmt/format.h>

#include "classroom.hpp"
#include "classroom/output/code_shape.hpp"

namespace gpulab::classroom {
namespace {

TEST_CASE("a shape ignores names, comments and layout in each language, and nothing else") {
  // A file's name, its text, the same in disguise, and a real change.
  const std::vector<cli::Args> cases = {
      {"a.cu", "for (int i = 0; i < n; ++i) x[i] = 1'000;  // it's\n",
       "#include <cmath>\nfor(int größe=0;größe<m;++größe)\r\n{ /* \" */ y[größe]\u00a0= 1'000; }",
       "for (int i = 0; i <= n; ++i) x[i] = 1'000;"},
      {"a.cu", "const int i = threadIdx.x;", "int t = threadIdx.x;", "int i = blockIdx.x;"},
      {"a.cpp", "f(R\"(__kernel void k() { a = 1; // one\n})\", \"k\");",
       "f(R\"cl(\n__kernel void mine() {\n b = 1; }\n)cl\", \"mine\");",
       "f(R\"(__kernel void k() { a = 2; })\", \"k\");"},
      {"a.cpp", R"(f("a = 1; // one\n" "b = 2;\n");)", R"(f("c = 1;\n d = 2;");)",
       R"(f("a = 1; // one\n" "b = 3;\n");)"},
      {"a.frag", "if (a) { c = gl_FragCoord.xy; }", "if (b) d = gl_FragCoord.xy;",
       "if (a) c = d.xy;"},
      {"a.js", "const s = glsl`v = 1.0; // it's\n`; f(\"a\", [1, 2]);",
       "let t = glsl`w = 1.0;`\nf('b', [1, 2,])", "const s = glsl`v = 2.0;`; f(\"a\", [1, 2]);"},
      {"a.v", "always @(posedge clk) if (r) q <= 8'd0; // one",
       "always @(posedge c) begin\n  if (reset) begin out <= 8'd0; end\nend",
       "always @(posedge clk) if (r) q <= 8'd1;"}};
  for (const cli::Args& each : cases) {
    CAPTURE(each[1]);
    CHECK(shape_of({each[0], each[1]}) == shape_of({each[0], each[2]}));
    CHECK(shape_of({each[0], each[1]}) != shape_of({each[0], each[3]}));
  }
  for (const char* unfinished : {"x /*", "x \"\\", "x R\"", "x '", "x \\"}) {
    CHECK_FALSE(shape_of({"a.cu", unfinished}).empty());
  }
}

/// A function of some 800 tokens, which shares no run of them with that of another `sign`.
std::string long_function(const char* sign) {
  std::string text = "int spare(int value) {\n";
  for (int i = 0; i < 80; ++i) text += fmt::format("  value = (value {} {}) / 3;\n", sign, i);
  return text + "  return value;\n}\n";
}

TEST_CASE("class.html lists matching code, but not partners, given code or short tasks") {
  const Classroom room;
  const std::string given = tool::replace_all(long_function("|"), "spare", "given");
  const std::string plain = given + room.solved("twice");
  const auto own = [&](const char* sign) { return long_function(sign) + plain; };
  const std::string solution =
      "// BEGIN SOLUTION\n" + long_function("+") + "// END SOLUTION\n" + plain;
  room.write("solutions/90-fixture/twice.cu", own("&"));
  REQUIRE(room.shell("git init -q && git add solutions && git -c user.name=staff -c user.email= "
                     "commit -qm first")
              .succeeded());
  room.write("solutions/90-fixture/twice.cu", solution);
  room.write("solutions/90-fixture/alternatives/twice-b.cu", own("%"));
  const std::vector<std::pair<std::string, std::string>> students = {
      {"ann", solution},  {"bo", tool::replace_all(solution, "value", "v")},
      {"cy", own("-")},   {"di", "// Mine.\n" + tool::replace_all(own("-"), "\n  ", "\n\t")},
      {"ed", own("%")},   {"flo", tool::replace_all(solution, "+ 17", "+ 99")},
      {"gus", plain},     {"hal", plain},
      {"ivy", own("*")},  {"jo", own("*")},
      {"pair", own("^")}, {"fox", own("&")}};
  for (const auto& [id, text] : students) room.write("class/" + id + "/twice.cu", text);
  for (const std::string id : {"ann", "gus"}) {
    room.write("class/" + id + "/negate.cu", room.solved("negate"));
  }
  for (const std::string id : {"ivy", "jo"}) {
    room.write("class/" + id + "/submission.toml",
               "format = 1\nlab = '90-fixture'\nlab_version = 3\nauthors = ['ivy', 'jo']\n");
  }
  room.write("mapping.csv", "path,student\npair,kim\npair,lu\n");
  const tool::Outcome outcome = room.grade({"--mapping", "mapping.csv"});
  REQUIRE_MESSAGE(outcome.code == 0, outcome.output);

  const std::string page = room.read("out/class.html");
  const std::size_t start = page.find("Matching code");
  const std::string section = page.substr(start, page.find("<h2", start) - start);
  std::string text;
  for (const std::string& part : tool::split_lines(tool::replace_all(section, "<", "\n"))) {
    text += part.substr(part.find('>') + 1);
  }
  CHECK_HAS(text,
            "Their codeann bo twiceThe same as the reference solution"
            "cy di twiceThe same as each other"
            "ed twiceThe same as the solution alternatives/twice-b.cu"
            "flo twice99% in common with the reference solution"
            "fox twiceThe same as an earlier version of a solution"
            "Not compared, because short answers all look alike: negate.");
  CHECK(room.result("ann").at("score") == 100);
  CHECK(room.shell("grep -rliE 'matching code|same as|in common' out").output ==
        "out/class.html\n");
}

TEST_CASE("partners do not match after --student with one file, but two who mail the same do") {
  const Classroom room;
  const std::string plain = room.solved("twice");
  room.write("solutions/90-fixture/twice.cu",
             "// BEGIN SOLUTION\n" + long_function("+") + "// END SOLUTION\n" + plain);
  room.write("class/ann/twice.cu", long_function("-") + plain);
  room.write("class/ann/submission.toml", "format = 1\nauthors = ['ann', 'bo']\n");
  room.write("course.toml", "max_authors = 2\n");
  room.write("negate.cu", room.solved("negate"));
  REQUIRE(room.grade({"--course", "course.toml"}).succeeded());
  REQUIRE(room.grade({"--student", "bo"}, "negate.cu").succeeded());
  CHECK_LACKS(room.grade().output, "Authors in conflict");
  CHECK(room.result("bo").at("score") == 100);
  CHECK_HAS(room.read("out/class.html"), "No file matches");

  room.write("twice.cu", long_function("*") + plain);
  for (const char* id : {"cy", "di"}) room.grade({"--student", id}, "twice.cu");
  CHECK_HAS(room.read("out/class.html"), "The same as each other");
}

}  // namespace
}  // namespace gpulab::classroom
