// Seeded property tests of the source rewriting.
#include "rewriter.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <map>
#include <random>

#include "simulate.hpp"

namespace {

using Words = std::vector<std::string>;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string pick(const Words& choices) { return choices[random_() % choices.size()]; }

  /// Replaces each space with random white space, and each $ with a name that occurs once.
  std::string scatter(const std::string& text) {
    std::string result;
    for (const char c : text) {
      result += c == ' '   ? pick({" ", "  ", "\n", " \n\t"})
                : c == '$' ? fmt::format("name{}", names_++)
                           : std::string(1, c);
    }
    return result;
  }

  /// Control flow with no needless braces, so that a misplaced mark would change its meaning.
  std::string statement(int depth) {
    const int id = names_++;
    if (depth == 0) return fmt::format("x = x * 31 + {};", id);
    const std::string first = statement(depth - 1);
    const std::string second = statement(static_cast<int>(random_() % depth));
    const std::string form = pick(
        {"if (x & 4) {1}", "if (x & 2) {1} else {2}", "{{ {1} {2} }}",
         "for (int i{0} = 0; i{0} < 2; ++i{0}) {1}", "{{ int n{0} = 0; while (++n{0} < 3) {1} }}",
         "{{ int n{0} = 0; if (x & 16) do {1} while (++n{0} < 3); else {2} }}",
         "do {{ {1} }} while (0);", "while (++fuel % 4);",
         "for (int n{0} = 0;;) {{ {1} if (++n{0} > 2) break; if (x & 8) continue; {2} }}",
         "for (int v{0} : pair) {{ x += v{0}; {1} }}",
         "switch (x & 1) {{ case 0: {1} break; default: {2} }}",
         "{{ if (x & 1) goto l{0}; else {1} l{0}: {2} }}", "[&] {{ {1} }}();"});
    return fmt::format(fmt::runtime(form), id, first, second);
  }

 private:
  std::mt19937 random_;
  int names_ = 0;
};

std::map<std::string, std::pair<int, int>> places_of_names(const std::string& text) {
  const simcc::Tokens tokens(text);
  std::map<std::string, std::pair<int, int>> places;
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text.starts_with("name"))
      places[std::string(tokens[i].text)] = {tokens[i].line, tokens[i].column};
  }
  return places;
}

std::string rewritten(const std::string& text) { return simcc::rewrite(simcc::Tokens(text)); }

}  // namespace

TEST_CASE("C++ with no CUDA in it is unchanged, whatever its literals hold") {
  Generator generator(1);
  const Words pieces = {"a << b >> c ;",
                        "\"k<<<1, 2>>>() __shared__ \\\" for\"",
                        "'\"'",
                        "1'000'000",
                        "R\"x(__global__ )\" <<<\n)x\"",
                        "operator<< <T>(a)",
                        "v<v<v<int>>>(3)",
                        "for ( ; ; ) { }",
                        "1e+5",
                        "\n#pragma once\n",
                        "my__shared__",
                        "u8\"<<<\""};
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (int i = 0; i < 12; ++i) text += generator.pick(pieces) + ' ';
    REQUIRE(rewritten(text) == text);
  }
}

TEST_CASE("every launch is rewritten, and the code around it keeps its line and column") {
  Generator generator(2);
  for (int round = 0; round < 2000; ++round) {
    const std::string kernel =
        generator.pick({"k", ":: k", "a :: b :: k", "k < 4 , v < int > >", "( * f )", "t [ i ]",
                        "s -> k", "c < T > :: template k < ( 1 > 0 ) >"});
    const std::string text = generator.scatter(
        fmt::format("__global__ void $ ( ) {{ for ( $ ; $ ; ) $ ; }} void $ ( ) {{ {} {} {} {} {} "
                    "( $ , $ ) ; $ ; }}",
                    generator.pick({"", "if ( $ )", "if ( $ ) $ ; else", "$ ;", "return"}), kernel,
                    generator.pick({"<<<", "<< <", "< < <"}),
                    generator.pick({"$ , $", "$ >> 1 , dim3 ( $ , $ )", "$ , $ < $ > ( ) , 0 , $",
                                    "$ , ( $ > $ )"}),
                    generator.pick({">>>", ">> >", "> > >"})));
    INFO(text);
    const std::string result = rewritten(text);
    REQUIRE(places_of_names(result) == places_of_names(text));
    const simcc::Tokens tokens(result);
    std::string all;
    for (int i = 0; i < tokens.size(); ++i) all += tokens[i].text;
    REQUIRE(all.find("<<<") == std::string::npos);
    std::string call = "{" + kernel + "(gpulab_args...),";
    std::erase(call, ' ');
    REQUIRE(all.find(call) != std::string::npos);
  }
}

TEST_CASE("malformed source is passed on for the compiler to explain") {
  Generator generator(3);
  const Words pieces = {"__global__",
                        "__device__",
                        "__shared__",
                        "__constant__",
                        "extern",
                        "static",
                        "<<<",
                        ">>>",
                        "<",
                        ">",
                        "(",
                        ")",
                        "[",
                        "]",
                        "{",
                        "}",
                        ";",
                        ",",
                        "=",
                        "*",
                        "::",
                        "for",
                        "do",
                        "while",
                        "if",
                        "else",
                        "goto",
                        "asm",
                        "x",
                        "1",
                        "__launch_bounds__",
                        "\n",
                        "\"",
                        "R\""};
  for (int round = 0; round < 20000; ++round) {
    std::string text = "first ; ";
    for (int i = 0; i < 25; ++i) text += generator.pick(pieces) + ' ';
    INFO(text);
    REQUIRE(rewritten(text).starts_with("first ;"));
  }
}

TEST_CASE("marking loops never changes what random control flow computes") {
  Generator generator(4);
  std::string source;
  std::string checks;
  for (int i = 0; i < 60; ++i) {
    const std::string body = "(unsigned x) { int fuel = 0, pair[] = {3, 5}; " +
                             generator.statement(4) + " return x; }\n";
    // The loops of a function that only its declaration calls __device__ are not marked.
    source += fmt::format(
        "__device__ unsigned plain{0}(unsigned); unsigned plain{0}{1} __device__ unsigned "
        "marked{0}{1}",
        i, body);
    checks += fmt::format("assert(plain{0}(threadIdx.x) == marked{0}(threadIdx.x));\n", i);
  }
  source += "__global__ void compare() {" + checks + "}\n";
  source += "int main() { compare<<<1, 64>>>(); return cudaDeviceSynchronize(); }\n";
  const Outcome outcome = Program::from_text(source).run();
  CHECK(outcome.status == 0);
  CHECK(nlohmann::json(outcome.findings).dump() == "[]");
}
