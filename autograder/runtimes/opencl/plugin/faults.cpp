#include "faults.hpp"

#include <cstdio>
#include <sstream>

namespace watch {
namespace {

/// "local array `partial`"
std::string label(const Target& target) {
  const std::string kind = target.space == Space::global  ? "buffer"
                           : target.space == Space::local ? "local array"
                           : target.elements == 1         ? "variable"
                                                          : "private array";
  return target.name.empty() ? "a " + kind : kind + " `" + target.name + "`";
}

std::string element(const Target& target) {
  return label(target) + ", element " + std::to_string(target.index);
}

Place place(const Deed& deed) {
  const char* verb = is_read(deed.touch)          ? " reads it"
                     : deed.touch == Touch::write ? " writes it"
                                                  : " updates it atomically";
  return deed.site.place(deed.who + verb);
}

/// The lines that one of Oclgrind's reports names, as "At line 7 (column 3) of sum.cpp".
std::vector<Place> places_in(const std::string& report, const std::string& note) {
  std::vector<Place> places;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) {
    Place found{"", 0, note};
    const std::size_t of = line.find(" of ");
    if (std::sscanf(line.c_str(), " At line %d", &found.line) != 1 || of == line.npos) continue;
    found.file = line.substr(of + 4);
    if (found.file.ends_with(':')) found.file.pop_back();
    places.push_back(found);
  }
  return places;
}

Fault divergence(const std::string& report) {
  Fault fault{"barrier-divergence", "work-items of one group wait at different barriers",
              "Every work-item of a group must reach the same barrier, so keep it out of any "
              "branch, loop or early return that differs between them.",
              places_in(report, "some wait here")};
  unsigned arrived = 0;
  unsigned all = 0;
  if (const std::size_t at = report.find("Only ");
      at != report.npos && std::sscanf(&report[at], "Only %u out of %u", &arrived, &all) == 2) {
    fault.message = "only " + std::to_string(arrived) + " of a group's " + std::to_string(all) +
                    " work-items reach a barrier";
    fault.places = places_in(report, "they wait here, and the others have returned");
  }
  return fault;
}

}  // namespace

Fault race(const Target& target, const Deed& earlier, const Deed& later, bool in_one_group,
           bool across_barrier) {
  const std::string fence =
      target.space == Space::local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
  std::string advice = "Nothing orders the two. A barrier(" + fence + ") between them would.";
  if (across_barrier) advice = "The barrier between them lacks " + fence + ".";
  if (!is_read(earlier.touch) && !is_read(later.touch) && earlier.site.line == later.site.line) {
    advice = "Give each work-item an element of its own to write.";
  }
  if (!in_one_group) {
    advice =
        "No barrier orders two work-groups. Give each its own elements, and combine them in a "
        "second launch.";
  }
  return {"race", "race on " + element(target), advice, {place(earlier), place(later)}};
}

Fault out_of_bounds(const Target& target, const Deed& deed) {
  const std::string message = std::string(is_read(deed.touch) ? "read" : "write") + " outside " +
                              label(target) + ": element " + std::to_string(target.index) + " of " +
                              std::to_string(target.elements);
  const char* advice =
      target.index < 0 ? "The index is negative."
      : target.space == Space::global
          ? "The last work-group may hang over the end, so check the index first; and a buffer's "
            "size is in bytes."
      : target.space == Space::local
          ? "Index local memory by the local id, and give it an element for each work-item."
          : "Check the index against the array's size.";
  return {"out-of-bounds", message, advice, {place(deed)}};
}

Fault null_buffer(const Deed& deed) {
  const std::string& name = deed.site.variable;
  return {"out-of-bounds",
          (name.empty() ? "a pointer" : "`" + name + "`") + " points to no buffer",
          "An empty array is a null buffer, which a kernel must not touch.",
          {place(deed)}};
}

Fault unset_read(const Target& target, const Deed& deed) {
  const char* advice =
      target.space == Space::local ? "Local memory starts as rubbish, so a work-item with no data "
                                     "must store a neutral value."
      : target.space == Space::global ? "A buffer holds rubbish until a copy or a kernel writes it."
                                      : "Give it a value where it is declared.";
  const bool whole = target.space == Space::item && target.elements == 1;
  return {"uninitialized-read",
          (whole ? label(target) : element(target) + ",") + " is read before anything sets it",
          advice,
          {place(deed)}};
}

Fault endless_loop(const Site& site, const std::string& who) {
  return {
      "deadlock",
      "a kernel is still running after millions of steps",
      "Check that each loop ends, and that no work-item waits for another or does all the work.",
      {site.place(who + " is here")}};
}

std::optional<Fault> translate_report(const std::string& report) {
  const std::string headline = report.substr(0, report.find('\n'));
  const auto says = [&](const char* words) { return headline.find(words) != headline.npos; };
  const auto fault = [&](const char* kind, const std::string& message, const char* advice) {
    return Fault{kind, message, advice, places_in(report, "")};
  };
  if (says(" memory address ")) return std::nullopt;
  if (says("divergence")) return divergence(report);
  if (long index = 0, size = 0;
      std::sscanf(headline.c_str(), "Index (%ld) exceeds static array size (%ld)", &index, &size) ==
      2) {
    return fault("out-of-bounds",
                 "index " + std::to_string(index) + " in a dimension of " + std::to_string(size),
                 "Each index of an array must lie within its own dimension.");
  }
  if (says("read-only") || says("write-only")) {
    return fault("out-of-bounds",
                 says("read-only") ? "a kernel writes a buffer that is CL_MEM_READ_ONLY"
                                   : "a kernel reads a buffer that is CL_MEM_WRITE_ONLY",
                 "The flags of clCreateBuffer say what kernels may do, not what the host may.");
  }
  if (says("mapped")) {
    return fault("race", "a kernel uses a buffer that the host has mapped",
                 "Unmap the buffer before the launch.");
  }
  if (says("aligned")) {
    return fault("misaligned", "an address is not a multiple of its type's size",
                 "A float4 must lie at a multiple of 16 bytes; vload4 and vstore4 need not.");
  }
  const std::size_t reason = says("FATAL") ? headline.size() + 1 : 0;
  return fault("unsupported",
               "Oclgrind cannot run the kernel: " +
                   report.substr(reason, report.find('\n', reason) - reason),
               "Keep to OpenCL C 1.2, without a vendor's extensions.");
}

}  // namespace watch
