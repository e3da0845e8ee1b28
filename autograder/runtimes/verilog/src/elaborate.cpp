#include "elaborate.hpp"

#include <sstream>

#include "lint.hpp"
#include "netlist.hpp"
#include "sanitize_source.hpp"
#include "subset.hpp"

namespace gpulab::verilog {
namespace {

constexpr std::size_t most_places = 4;

Fault yosys_error(const ToolRun& run, const Source& source) {
  for (const std::string& line : lines_of(run.log)) {
    const std::size_t at = line.find("ERROR: ");
    if (at == line.npos) continue;
    if (!mentions(line, "syntax error")) {
      return {"compile-error", "Yosys cannot make hardware of this: " + line.substr(at + 7), "",
              lines_named(line, source.file)};
    }
    // Verilator has accepted the file, so its syntax is right.
    return {"compile-error", "this line is valid SystemVerilog, but this lab does not support it",
            "Write it in Verilog-2005: make each port a plain vector, declare variables at the top "
            "of the module, and assign an array's elements one by one.",
            lines_named(line, source.file)};
  }
  return {"compile-error", "Yosys ran out of time or memory",
          "Each iteration of a loop becomes separate hardware. Does a loop have far too many?"};
}

/// The lines of Yosys's report from the one that has `words` to the last that is indented.
std::string paragraph(const std::string& report, const char* words) {
  std::string text;
  for (const std::string& line : lines_of(report)) {
    if (!text.empty() && !line.starts_with(' ')) break;
    if (!text.empty() || mentions(line, words)) text += line + '\n';
  }
  return text;
}

std::string quoted_or(const std::string& name, const char* otherwise) {
  return name.empty() ? otherwise : '`' + name + '`';
}

/// The lines of the cells that a report names, or else the declaration of its signal.
std::vector<int> places_of(const std::string& report, const Netlist& netlist,
                           const Source& source) {
  std::string places;
  for (const Cell& cell : netlist.cells) {
    if (mentions(report, "cell " + cell.name + ' ')) places += cell.place;
  }
  const auto wire = netlist.wire_places.find(first_name(report));
  if (places.empty() && wire != netlist.wire_places.end()) places = wire->second;
  std::vector<int> lines = lines_named(places, source.file);
  if (lines.size() > most_places) lines.resize(most_places);
  return lines;
}

/// Yosys's first check takes each operator as a whole, so it sees a loop where one bit of a vector
/// only feeds another.
bool has_loop_of_bits(const ScratchDir& scratch_dir) {
  return mentions(scratch_dir.run_yosys("read_rtlil raw.il; techmap; opt_clean; check").log,
                  "found logic loop");
}

void check_wiring(const ScratchDir& scratch_dir, const Netlist& netlist, const Source& source) {
  const std::string report = scratch_dir.read("wiring");
  if (const std::string clash = paragraph(report, "conflicting drivers"); !clash.empty()) {
    throw Fault("multiple-drivers",
                quoted_or(first_name(clash), "a signal") + " is driven from two places",
                "Give each signal one `assign` or one `always` block, and choose inside it.",
                places_of(clash, netlist, source));
  }
  const std::string loop = paragraph(report, "found logic loop");
  if (!loop.empty() && has_loop_of_bits(scratch_dir)) {
    throw Fault("combinational-loop",
                quoted_or(first_name(loop), "a signal") + " depends on itself within one cycle",
                "Every feedback path must pass through a register.",
                places_of(loop, netlist, source));
  }
}

bool is_clocked_rightly(const Cell& cell) {
  const std::string clock = cell.is_memory() ? "WR_CLK" : "CLK";
  if (!cell.connections.contains(clock)) return false;
  std::istringstream signals(cell.connections.at(clock));
  for (std::string signal; signals >> signal;) {
    if (signal != "\\clk" && signal != "{" && signal != "}") return false;
  }
  if (cell.is_memory() && cell.number("WR_PORTS") == 0) return true;
  const std::string& edges = cell.parameters.at(clock + "_POLARITY");  // as 2'11, or as 1
  return !mentions(edges.substr(edges.find('\'') + 1), "0");
}

void check_storage(const Netlist& netlist, const Source& source) {
  for (const Cell& cell : netlist.cells) {
    if (mentions(cell.type, "dlatch") || cell.type == "$sr") {
      throw Fault("latch",
                  quoted_or(cell.stored_name(), "a signal") +
                      " keeps its old value on some path through this block, which makes a latch",
                  "Give it a value at the top of the block, or make it a register with a clock.",
                  lines_named(cell.place, source.file));
    }
    if ((cell.is_flip_flop() || cell.is_memory()) && !is_clocked_rightly(cell)) {
      throw Fault("wrong-clock",
                  quoted_or(cell.stored_name(), "a register") +
                      " is not clocked by the rising edge of `clk`",
                  "Write `always @(posedge clk)`. To make a register wait, put an `if` inside.",
                  lines_named(cell.place, source.file));
    }
  }
}

}  // namespace

int elaborate(const ScratchDir& scratch_dir, const Source& source, const Args& parts) {
  const SanitizedSource sanitized = sanitize_source(source.text);
  scratch_dir.write(source.file, sanitized.text);
  std::string script;
  Args part_files;
  for (const std::string& part : parts) {
    script += "read_rtlil " + rtlil_file(part) + "; ";
    part_files.push_back(netlist_file(part));
  }
  lint(scratch_dir, source, part_files);
  if (sanitized.not_started_line > 0) return sanitized.not_started_line;
  refuse_unsupported(sanitized.text);

  const std::string top = source.module();
  script += "read_verilog -sv -noautowire -noblackbox " + source.file + "; hierarchy -check -top " +
            top + "; proc; flatten; hierarchy -top " + top +
            "; chformal -remove; opt_clean; write_rtlil raw.il; tee -q -o wiring check; ";
  // Every x and z gets its value here, so that simulation and synthesis cannot choose differently.
  script += "opt -nodffe -nosdff -mux_undef; memory_collect; setundef -undriven -zero; opt_clean; ";
  script += "write_rtlil " + rtlil_file(top) + "; write_verilog -noattr " + netlist_file(top);
  scratch_dir.write("raw.il", "");
  scratch_dir.write("wiring", "");
  const ToolRun run = scratch_dir.run_yosys(script);
  check_wiring(scratch_dir, parse_netlist(scratch_dir.read("raw.il")), source);
  if (!run.succeeded) throw yosys_error(run, source);
  check_storage(parse_netlist(scratch_dir.read(rtlil_file(top))), source);
  return 0;
}

}  // namespace gpulab::verilog
