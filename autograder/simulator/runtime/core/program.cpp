#include "core/program.hpp"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <vector>

namespace sim {
namespace {

struct Segments {
  Range image;
  Range data;
  std::vector<Range> read_only;
};

int add_segments(dl_phdr_info* object, std::size_t /*size*/, void* data) {
  Segments& segments = *static_cast<Segments*>(data);
  const bool executable = segments.image.size == 0;  // it is listed first
  if (executable) segments.image.first = object->dlpi_addr;
  for (const auto& header : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    const bool loaded = header.p_type == PT_LOAD;
    if ((loaded && (header.p_flags & PF_W) == 0) || header.p_type == PT_GNU_RELRO) {
      segments.read_only.push_back({object->dlpi_addr + header.p_vaddr, header.p_memsz});
    }
    if (!loaded || !executable) continue;
    segments.image.size = header.p_vaddr + header.p_memsz;
    segments.data = {object->dlpi_addr + header.p_vaddr, header.p_filesz};  // the last one counts
  }
  return 0;
}

const Segments& segments() {
  static const Segments& all = *[] {
    auto* found = new Segments;  // never destroyed: leaks are reported after static destructors
    dl_iterate_phdr(add_segments, found);
    return found;
  }();
  return all;
}

}  // namespace

Range program_image() { return segments().image; }

Range program_data() { return segments().data; }

bool is_read_only(Address address) {
  return std::ranges::any_of(segments().read_only,
                             [address](const Range& range) { return range.contains(address); });
}

bool is_mapped(Address address) {
  const Address page = getpagesize();
  return msync(pointer_to(address / page * page), page, MS_ASYNC) == 0;
}

}  // namespace sim
