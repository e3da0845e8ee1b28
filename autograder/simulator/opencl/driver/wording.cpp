// The simulator speaks of CUDA. This puts its findings into OpenCL's words.
#include <algorithm>
#include <cctype>

#include "driver/objects.hpp"

namespace sim::opencl {
namespace {

using Pairs = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The first that fits is taken.
const Pairs terms = {{"local array", "private array"},
                     {"local variable", "private variable"},
                     {"shared array", "local array"},
                     {"shared variable", "local variable"},
                     {"Shared memory", "Local memory"},
                     {"device array", "buffer"},
                     {"device allocation", "buffer"},
                     {"allocated here", "created here"},
                     {"allocation", "buffer"},
                     {"of block", "of group"},
                     {"Thread", "Work-item"},
                     {"thread", "work-item"},
                     {"block", "work-group"}};

/// Advice that holds the first words is replaced by the second.
const Pairs advice = {
    {"Nothing orders the two", "Nothing orders the two. A barrier() between them would."},
    {"`volatile` warp reduction",
     "OpenCL does not promise that any work-items run in lockstep. Put a barrier() between the "
     "steps."},
    {"such as atomicAdd",
     "Both work-items read, change and write it back, so one update can be lost. An atomic such as "
     "atomic_add does all three in one step."},
    {"__threadfence()",
     "No barrier or fence orders two work-groups. Give each its own elements, and combine them in "
     "a "
     "second launch. Within a group, use a barrier()."},
    {"Different streams",
     "Commands of different queues, or of an out-of-order queue, run in any order. Put the event "
     "of "
     "one into the wait list of the other."},
    {"reach the same __syncthreads()",
     "Every work-item of a group must reach the same barrier, so keep it out of any branch, loop "
     "or "
     "early return that differs between them."},
    {"Today's GPUs let the others go on",
     "Every work-item of a group must reach the same barrier, so keep it out of any branch, loop "
     "or "
     "early return that differs between them."},
    {"index it by threadIdx",
     "Index local memory by the local id, and give it an element for each work-item. The size of a "
     "__local argument is in bytes."},
    {"A grid usually has more threads",
     "The last work-group may hang over the end, so check the index first. Check too that the "
     "buffer's size was given in bytes."},
    {"Did cudaMalloc get", "An empty array is a null buffer, which a kernel must not touch."},
    {"cudaMemset it first",
     "A buffer holds garbage until a copy or a kernel writes it. Check too that sizes are in "
     "bytes."},
    {"Allocate with cudaMalloc",
     "A kernel can reach only its buffers. Do not put pointers into them."},
    {"Allocations are aligned",
     "A float4 must lie at a multiple of 16 bytes; vload4 and vstore4 need not."},
    {"nvcc refuses this file", "Keep large tables in a buffer."},
    {"This may be correct CUDA",
     "The simulator has OpenCL 1.2, without separate compiling or sub-devices."}};

std::string in_opencl_terms(std::string_view text) {
  // A queue has no number, and one that is out of order is many streams.
  constexpr std::string_view stream = " in stream ";
  std::string result;
  while (!text.empty()) {
    const bool starts_word = result.empty() || std::isalpha(result.back()) == 0;
    const auto* term =
        std::ranges::find_if(terms, [&](const auto& each) { return text.starts_with(each.first); });
    if (starts_word && term != terms.end()) {
      result += term->second;
      text.remove_prefix(term->first.size());
    } else if (text.starts_with(stream)) {
      text.remove_prefix(text.find(' ', stream.size()));
    } else {
      const std::size_t length = text[0] == '`' ? text.find('`', 1) + 1 : 1;
      result += text.substr(0, length);
      text.remove_prefix(std::max<std::size_t>(length, 1));
    }
  }
  return result;
}

}  // namespace

void translate(Finding& finding) {
  // Real devices hang at a barrier that some work-items never reach.
  if (finding.kind == Kind::BarrierDivergence) finding.severity = Severity::Error;
  finding.message = in_opencl_terms(finding.message);
  for (Place& place : finding.places) place.note = in_opencl_terms(place.note);
  const auto* own = std::ranges::find_if(advice, [&](const auto& each) {
    return finding.advice.find(each.first) != std::string::npos;
  });
  finding.advice = own != advice.end() ? own->second : in_opencl_terms(finding.advice);
}

}  // namespace sim::opencl
