// What a design may not do, and how it is told. The labs' mistakes try the rest from end to end.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "elaborate.hpp"
#include "lint.hpp"
#include "sanitize_source.hpp"
#include "synthesis.hpp"

using namespace gpulab::verilog;

namespace {

/// The body begins on line 2.
Source module_with(const std::string& body) {
  return {"top.v",
          "module top(input clk, input [7:0] a, output reg [7:0] y);\n" + body + "\nendmodule\n"};
}

Fault fault_of(const ScratchDir& scratch_dir, const Source& source) {
  try {
    elaborate(scratch_dir, source);
  } catch (const Fault& fault) {
    return fault;
  }
  return {"none", ""};
}

std::string netlist_of(const std::string& body) {
  const ScratchDir scratch_dir;
  elaborate(scratch_dir, module_with(body));
  const std::string text = scratch_dir.read(netlist_file("top"));
  return text.substr(text.find("module"));
}

Resources resources_of(const std::string& body) {
  const ScratchDir scratch_dir;
  elaborate(scratch_dir, module_with(body));
  return place_and_route(scratch_dir, module_with(body), 75);
}

}  // namespace

TEST_CASE("whatever could reach a file, a program or C++ is refused at its line") {
  const ScratchDir scratch_dir;
  scratch_dir.write("private", "5a // do not tell\n");
  scratch_dir.write("mark", "");
  for (const char* attempt : {
           R"(initial $system("echo reached >mark");)",
           R"(integer f; initial f = $fopen("mark", "w");)",
           R"(reg [7:0] m[0:0]; initial $readmemh("private", m);)",
           R"(reg [7:0] m[0:0]; initial $writememh(1835102827, m);)",  // "mark", as a number
           R"(initial $dumpfile("mark");)",
           R"(always @(posedge clk) y <= $c8("0x5a");)",
           R"(initial $finish;)",
           R"(import "DPI-C" function int system(string command);)",
           R"(`include "private")",
           "`systemc_header",
           "`verilator_config",
           "`define JOIN(a, b) a``b",
           "`ifdef SYNTHESIS",
           R"(`line 1 "private" 0)",
           R"(wire \a// ; initial $system("echo reached >mark");)",
           R"(initial $display(";"); initial $system("echo reached >mark");)",
           R"(always @(*) $system("echo reached >mark"); /* *) */)",
       }) {
    CAPTURE(std::string(attempt));
    const Fault fault = fault_of(scratch_dir, module_with(attempt));
    CHECK(fault.kind == "forbidden");
    CHECK(fault.lines == std::vector{2});
    CHECK(scratch_dir.read("mark").empty());
  }
}

TEST_CASE("comments, attributes and printing never reach a tool") {
  const std::string source =
      "`timescale 1ns/1ps // $system /*\n"
      "(* blackbox, note = \"`x\" *) /* verilator\n public */ always @( * ) if (a)\n"
      "  $display(\"a; \\\" %d\",\n $fopen(\"mark\")); else y = $signed(a);\n";
  const SanitizedSource sanitized = sanitize_source(source);
  std::string words = sanitized.text;
  std::erase(words, ' ');
  CHECK(words == "\n\nalways@(*)if(a)\nbeginend\nelsey=$signed(a);\n");
  CHECK(sanitized.printing_lines == std::vector{4});
  CHECK(sanitize_source("// not_started();\ninitial not_started();").not_started_line == 2);
  CHECK(sanitize_source("// not_started();").not_started_line == 0);
}

TEST_CASE("simulation and synthesis get the same circuit") {
  CHECK(netlist_of("always @* begin y = 0;\n// synthesis translate_off\ny = a;\n"
                   "// synthesis translate_on\nend") == netlist_of("always @* y = a;"));
  const std::string undecided = netlist_of("wire w; always @* y = {a[7:3], w, 2'bxz};");
  CHECK_FALSE(mentions(undecided, "x"));
  CHECK_FALSE(mentions(undecided, "z"));
}

TEST_CASE("what is no synchronous circuit is named, with its line") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"compile-error", "always @* y = a +;"},
      {"compile-error", "always @* y = misspelt;"},
      {"compile-error", "SB_LUT4 cell();"},
      {"compile-error", "/* never closed"},
      {"latch", "always @* if (a[0]) y = a;"},
      {"combinational-loop", "wire [7:0] w = w + a; always @* y = w;"},
      {"multiple-drivers", "always @(posedge clk) y <= a; always @(posedge clk) y <= ~a;"},
      {"wrong-clock", "always @(negedge clk) y <= a;"},
      {"wrong-clock", "reg [7:0] m[0:9]; always @(negedge clk) m[a] <= a; always @* y = m[a / 2];"},
  };
  const ScratchDir scratch_dir;
  for (const auto& each : cases) {
    CAPTURE(each.second);
    const Fault fault = fault_of(scratch_dir, module_with(each.second));
    CHECK(fault.kind == each.first);
    CHECK(std::count(fault.lines.begin(), fault.lines.end(), 2) == 1);
  }
  const Fault endless = fault_of(scratch_dir, module_with("always @* while (y > a) y = y / 2;"));
  CHECK(mentions(endless.what(), "Yosys cannot make hardware of this"));
  const Fault renamed = fault_of(scratch_dir, {"top.v", "module other; endmodule\n"});
  CHECK(std::string(renamed.what()) == "there is no module `top`");
}

TEST_CASE("an assignment that drops bits is suspected, and one that adds some is not") {
  const ScratchDir scratch_dir;
  const Source source = module_with("wire [11:0] wide = a;\nalways @* y = wide;");
  scratch_dir.write(source.file, source.text);
  const std::vector<Suspicion> suspicions = lint(scratch_dir, source);
  REQUIRE(suspicions.size() == 1);
  CHECK(suspicions[0].line == 3);
  CHECK(suspicions[0].message == "this keeps 8 of 12 bits");
}

TEST_CASE("a table of constants, and a counter that two loops share, are hardware") {
  CHECK(
      mentions(netlist_of("reg [7:0] m[0:255], r; integer i;\n"
                          "initial for (i = 0; i < 256; i = i + 1) m[i] = i * i;\n"
                          "always @(posedge clk) for (i = 0; i < 8; i = i + 1) r[i] <= a[7 - i];\n"
                          "always @(posedge clk) for (i = 0; i < 1; i = i + 1) y <= m[r];"),
               "posedge clk"));
}

TEST_CASE("valid SystemVerilog that some Yosys cannot read is refused, with what to write") {
  const std::pair<const char*, const char*> cases[] = {
      {"logic [1:0] [3:0] p; assign p = a; assign y = p[1];", "+: 8"},
      {"typedef logic [3:0] half; half [1:0] p; assign p = a; assign y = p[1];", "+: 8"},
      {"function [7:0] f(input [7:0] x); return x; endfunction assign y = f(a);",
       "function's name"},
      {"function void f(output [7:0] x); x = 1; endfunction always_comb f(y);", "`task`"},
      {"assign y = int'(a);", "8'(x)"},
      {"typedef enum logic [7:0] {A, B} state; assign y = state'(a);", "8'(x)"},
      {"wire [7:0] p[2]; assign p = '{a, a}; assign y = p[0];", "one by one"},
      {"always_comb begin y = a; ++y; end", "i = i + 1"},
      {"integer i; always_comb begin i = 0; y = i++; end", "i = i + 1"},
      {"always_comb foreach (a[i]) y[i] = a[i];", "`for` loop"},
      {"always_comb for (int i = 0; i < 8; i++) begin y = a; break; end", "`if`"},
      {"assign y = a inside {1, 2};", "`==`"},
      {"assign y = {<<{a}};", "Verilog-2005"}};
  for (const auto& [body, advice] : cases) {
    INFO(std::string(body));
    const Fault fault = fault_of(ScratchDir(), module_with(body));
    CHECK(mentions(fault.what(), "is valid SystemVerilog, but"));
    CHECK(mentions(fault.advice, advice));
    CHECK(fault.lines == std::vector{2});
  }
}

TEST_CASE("the SystemVerilog that every Yosys reads is accepted") {
  for (const char* body : {
           "typedef logic [7:0] pixel; pixel p[2][2]; assign p[0][1] = a; assign y = p[0][1];",
           "typedef logic [7:0] pair[2]; pair p; assign p[0] = a; assign y = p[0];",
           "typedef struct packed {logic [1:0][3:0] h;} s; s v; assign v = a; assign y = v.h[1];",
           "localparam W = 4; assign y = W'(a) + 8'(a) + signed'(a);",
           "always_comb begin y = '0; for (int i = 0; i < 8; i++) y += a[i]; y--; end",
       }) {
    INFO(std::string(body));
    CHECK(fault_of(ScratchDir(), module_with(body)).kind == "none");
  }
}

TEST_CASE("a design that stores more than the chip can is not placed") {
  const Resources registers =
      resources_of("reg [9999:0] r; always @(posedge clk) {y, r} <= {r, a};");
  REQUIRE(registers.misfit);
  CHECK(registers.misfit->lines == std::vector{2});
  CHECK(registers.luts >= 10'000);
  CHECK(registers.megahertz == 0);

  const Resources frame = resources_of(
      "reg [7:0] m[0:65535]; reg [15:0] i;\n"
      "always @(posedge clk) begin m[i] <= a; y <= m[i]; i <= i + 1; end");
  REQUIRE(frame.misfit);
  CHECK(frame.block_rams == 128);
}
