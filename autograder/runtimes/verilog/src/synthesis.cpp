#include "synthesis.hpp"

#include <algorithm>
#include <cstdlib>

#include "elaborate.hpp"
#include "netlist.hpp"

namespace gpulab::verilog {
namespace {

constexpr std::uint64_t chip_cells = 7680;  // each has one LUT and one flip-flop
constexpr std::uint64_t chip_block_rams = 32;
constexpr std::uint64_t block_ram_bits = 4096;

/// Yosys takes minutes to build a longer array from flip-flops, and no budget would allow it.
constexpr std::uint64_t longest_array_of_flip_flops = 512;

constexpr const char* block_ram_advice =
    "Block RAM is an array that is written at one address a cycle, and read at one address, into a "
    "register, inside `always @(posedge clk)`. It cannot be reset.";

/// nextpnr's clock rate covers only paths between registers. The shell stands for the design's
/// neighbours, so that the logic next to its ports counts too.
struct Shell {
  std::string text;
  std::uint64_t flip_flops = 0;
};

Shell shell_for(const std::string& module, const std::vector<Port>& ports) {
  Shell shell;
  std::string header = "module gpulab_shell(input clk";
  std::string body;
  std::string instance = module + " core(.clk(clk)";
  for (const Port& port : ports) {
    if (port.name == "clk") continue;
    const std::string range = " [" + std::to_string(port.bits - 1) + ":0] ";
    const std::string outer = "pin_" + port.name;
    const std::string inner = "core_" + port.name;
    const bool is_input = port.direction == "input";
    header += ", " + port.direction + range + outer;
    body += "wire" + range + inner + ";\nSB_DFF hold_" + port.name + range + "(.C(clk), .D(" +
            (is_input ? outer : inner) + "), .Q(" + (is_input ? inner : outer) + "));\n";
    instance += ", ." + port.name + '(' + inner + ')';
    shell.flip_flops += port.bits;
  }
  shell.text = header + ");\n" + body + instance + ");\nendmodule\n";
  return shell;
}

/// Counts from the bits that the design stores, for one that is not worth synthesising.
Resources rough_count(const Netlist& netlist, bool arrays_are_block_ram) {
  Resources resources;
  for (const Cell& cell : netlist.cells) {
    if (cell.is_memory() && arrays_are_block_ram) {
      resources.block_rams += cell.stored_bits() / block_ram_bits;
    } else {
      resources.flip_flops += cell.stored_bits();
    }
  }
  resources.luts = resources.flip_flops;  // Each takes a cell.
  return resources;
}

const Cell& largest_store(const Netlist& netlist, bool among_memories) {
  const auto size = [&](const Cell& cell) {
    return cell.is_memory() == among_memories ? cell.stored_bits() : 0;
  };
  return *std::max_element(netlist.cells.begin(), netlist.cells.end(),
                           [&](const Cell& a, const Cell& b) { return size(a) < size(b); });
}

std::optional<Resources> stores_too_much(const Netlist& netlist, const Source& source) {
  const Resources rough = rough_count(netlist, true);
  if (rough.flip_flops > chip_cells) {
    return misfit(rough,
                  "it needs " + std::to_string(rough.flip_flops) +
                      " flip-flops, and the chip has " + std::to_string(chip_cells),
                  block_ram_advice, lines_named(largest_store(netlist, false).place, source.file));
  }
  if (rough.block_rams > chip_block_rams) {
    return misfit(rough,
                  "it needs " + std::to_string(rough.block_rams) +
                      " block RAMs or more, and the chip has " + std::to_string(chip_block_rams),
                  "Keep only what is still needed.",
                  lines_named(largest_store(netlist, true).place, source.file));
  }
  return std::nullopt;
}

/// Tells a design that the tools cannot fit from tools that do not work.
Resources refusal(const Resources& counted, const ToolRun& run, const std::string& tool) {
  if (run.was_killed) return misfit(counted, tool + " ran out of time or memory", "");
  const std::size_t at = run.log.find("ERROR: ");
  const std::string error = at == run.log.npos ? "" : lines_of(run.log.substr(at + 7)).front();
  for (const char* sign : {"legal", "place", "rout", "loops", "expand region", "unsupported"}) {
    if (mentions(error, sign)) return misfit(counted, tool + " says: " + error, "");
  }
  throw std::runtime_error(tool + " failed: " + (error.empty() ? run.log : error));
}

Resources count_cells(const Netlist& mapped, const Shell& shell) {
  Resources resources;
  for (const Cell& cell : mapped.cells) {
    resources.luts += cell.type == "\\SB_LUT4";
    resources.flip_flops += cell.type.starts_with("\\SB_DFF");
    resources.block_rams += cell.type.starts_with("\\SB_RAM");
  }
  resources.flip_flops -= std::min(resources.flip_flops, shell.flip_flops);
  return resources;
}

/// The log has a figure after placing and another after routing.
void read_timing(const std::string& log, const Source& source, Resources& resources) {
  const std::size_t figure = log.rfind("Max frequency for clock");
  const std::size_t path = log.rfind("Critical path report for clock");
  if (figure == log.npos || path == log.npos) {
    throw std::runtime_error("nextpnr's log has no clock rate");
  }
  resources.megahertz = std::atof(log.c_str() + log.find("': ", figure) + 3);
  resources.longest_path =
      lines_named(log.substr(path, log.find(" ns routing", path) - path), source.file);
}

}  // namespace

Resources misfit(Resources resources, const std::string& message, const char* advice,
                 const std::vector<int>& lines) {
  resources.luts = std::max(resources.luts, chip_cells);
  resources.misfit = Fault("does-not-fit", message, advice, lines);
  return resources;
}

Resources place_and_route(const ScratchDir& scratch_dir, const Source& source, double megahertz) {
  const std::string module = source.module();
  const Netlist netlist = parse_netlist(scratch_dir.read(rtlil_file(module)));
  if (const std::optional<Resources> refused = stores_too_much(netlist, source)) return *refused;

  const Shell shell = shell_for(module, netlist.ports);
  scratch_dir.write("gpulab-shell.v", shell.text);
  scratch_dir.write("mapped.il", "");
  const std::string save = "select gpulab_shell; write_rtlil -selected mapped.il; select -clear; ";
  const ToolRun yosys = scratch_dir.run_yosys(
      "read_rtlil " + rtlil_file(module) + "; read_verilog gpulab-shell.v; " +
      "synth_ice40 -top gpulab_shell -run :map_ffram; " + save +
      "select -assert-none t:$mem_v2 r:SIZE>" + std::to_string(longest_array_of_flip_flops) +
      " %i; synth_ice40 -top gpulab_shell -run map_ffram:check; " + save +
      "blackbox =A:whitebox; write_json mapped.json");
  const Netlist mapped = parse_netlist(scratch_dir.read("mapped.il"));
  if (!yosys.succeeded && mentions(yosys.log, "selection is not empty")) {
    const Cell& array = largest_store(mapped, true);
    const std::string name = array.stored_name();
    return misfit(rough_count(mapped, false),
                  "the array `" + name.substr(name.find('.') + 1) +
                      "` cannot be block RAM, and is too long for flip-flops",
                  block_ram_advice, lines_named(array.place, source.file));
  }
  if (!yosys.succeeded) return refusal(rough_count(netlist, true), yosys, "Yosys");

  Resources resources = count_cells(mapped, shell);
  const ToolRun nextpnr =
      scratch_dir.run({GPULAB_NEXTPNR, "--hx8k", "--package", "ct256", "--seed", "1", "--freq",
                       std::to_string(megahertz), "--timing-allow-fail", "--json", "mapped.json"});
  if (!nextpnr.succeeded) return refusal(resources, nextpnr, "nextpnr");
  read_timing(nextpnr.log, source, resources);
  return resources;
}

}  // namespace gpulab::verilog
