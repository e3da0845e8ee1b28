#include "verilate.hpp"

#include <filesystem>
#include <set>

#include "elaborate.hpp"
#include "netlist.hpp"

namespace gpulab::verilog {
namespace {

const std::string runtime_folder = GPULAB_VERILOG_TOOLS;

/// What adapter.inc needs to know. `header` is that of Verilator's class.
std::string port_macros(const std::vector<Port>& ports, const std::string& header) {
  std::string text = "#define PORT_COUNT " + std::to_string(ports.size()) + "\n#define PORTS";
  for (const Port& port : ports) {
    const bool is_member = mentions(header, '&' + port.name + ',') ||  // as in VL_IN8(&clk,0,0)
                           mentions(header, '&' + port.name + ')');
    if (port.direction == "inout" || !is_member) {
      throw Fault("compile-error", "the port `" + port.name + "` cannot be simulated",
                  "Keep the ports as the skeleton has them.");
    }
    text += " PORT(" + port.name + ", " + std::to_string(port.bits) + ", " +
            (port.direction == "input" ? "true)" : "false)");
  }
  return text + '\n';
}

}  // namespace

Args verilate(const ScratchDir& scratch_dir, const std::string& module) {
  const ToolRun run = scratch_dir.run_verilator(
      {"--cc", "--trace", "--trace-max-width", "1024", "--x-assign", "unique", "--x-initial",
       "unique", "-Wno-lint", "--prefix", "Vdesign", "--Mdir", "model", netlist_file(module)});
  if (!run.succeeded) {
    const std::size_t error = run.log.find("%Error");
    throw Fault("compile-error",
                "Verilator cannot simulate the circuit: " +
                    (error == run.log.npos ? "it ran out of time or memory"
                                           : lines_of(run.log.substr(error)).front()));
  }
  // As one unit, the headers are read once.
  std::set<std::string> includes;
  for (const auto& entry : std::filesystem::directory_iterator(scratch_dir.path("model"))) {
    if (entry.path().extension() != ".cpp") continue;
    includes.insert("#include \"model/" + entry.path().filename().string() + "\"\n");
  }
  std::string unit;
  for (const std::string& include : includes) unit += include;
  unit += port_macros(parse_netlist(scratch_dir.read(rtlil_file(module))).ports,
                      scratch_dir.read("model/Vdesign.h"));
  scratch_dir.write("model.cpp", unit + "#include <adapter.inc>\n");
  return {'@' + runtime_folder + "/model-flags", "-I" + runtime_folder, "model.cpp",
          runtime_folder + "/libverilated.a"};
}

void run_compiler(const ScratchDir& scratch_dir, Args arguments) {
  arguments.insert(arguments.begin(), GPULAB_CXX);
  const ToolRun run = scratch_dir.run(arguments);
  if (run.succeeded) return;
  if (run.was_killed || mentions(run.log, "CPU time limit") || mentions(run.log, "too large")) {
    throw Fault(
        "compile-error", "the circuit is too large to simulate",
        "Each iteration of a loop becomes separate hardware. Does a loop have far too many?");
  }
  throw std::runtime_error("the simulation does not compile:\n" + run.log);
}

std::string quick_option() { return '@' + runtime_folder + "/quick"; }

}  // namespace gpulab::verilog
