#include "netlist.hpp"

#include <cstdlib>
#include <sstream>
#include <utility>

#include "scratch_dir.hpp"

namespace gpulab::verilog {
namespace {

/// As in `wire width 8 input 7 \in_data`.
void add_wire(std::istream& words, const std::string& place, Netlist& netlist) {
  Port port;
  for (std::string word; words >> word;) {
    if (word == "width") words >> port.bits;
    if (word == "input" || word == "output" || word == "inout") port.direction = word;
    if (word.starts_with('\\')) port.name = word.substr(1);
  }
  if (!port.name.empty()) netlist.wire_places[port.name] = place;
  if (!port.direction.empty()) netlist.ports.push_back(port);
}

/// As in `parameter signed \WIDTH 8` and `connect \CLK \clk`.
void add_entry(std::istream& words, std::map<std::string, std::string>& entries) {
  std::string name;
  while (words >> name && !name.starts_with('\\')) continue;
  if (words) std::getline(words >> std::ws, entries[name.substr(1)]);
}

}  // namespace

bool Cell::is_flip_flop() const { return mentions(type, "dff") || type == "$ff"; }

std::uint64_t Cell::number(const std::string& parameter) const {
  const auto found = parameters.find(parameter);
  return found == parameters.end() ? 0 : std::strtoull(found->second.c_str(), nullptr, 10);
}

std::uint64_t Cell::stored_bits() const {
  if (is_memory()) return number("WIDTH") * number("SIZE");
  return is_flip_flop() ? number("WIDTH") : 0;
}

std::string Cell::stored_name() const {
  return first_name(is_memory() ? parameters.at("MEMID") : connections.at("Q"));
}

Netlist parse_netlist(const std::string& rtlil) {
  Netlist netlist;
  std::string place;
  bool in_cell = false;
  for (const std::string& line : lines_of(rtlil)) {
    std::istringstream words(line);
    std::string keyword;
    words >> keyword;
    if (keyword == "attribute") {
      if (mentions(line, "\\src ")) place = line;
    } else if (keyword == "wire") {
      add_wire(words, std::exchange(place, {}), netlist);
    } else if (keyword == "cell") {
      netlist.cells.push_back({"", "", std::exchange(place, {})});
      words >> netlist.cells.back().type >> netlist.cells.back().name;
      in_cell = true;
    } else if (in_cell && keyword == "parameter") {
      add_entry(words, netlist.cells.back().parameters);
    } else if (in_cell && keyword == "connect") {
      add_entry(words, netlist.cells.back().connections);
    } else {
      place.clear();
      in_cell = false;
    }
  }
  return netlist;
}

std::string first_name(const std::string& text) {
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t slash = word.find('\\');
    if (slash == word.npos || mentions(word, "$")) continue;
    const std::size_t start = word.find_first_not_of('\\', slash);
    if (start != word.npos) return word.substr(start, word.find_first_of("\":", start) - start);
  }
  return "";
}

}  // namespace gpulab::verilog
