// The common part of NVTX's C++ interface, which also does nothing.
#pragma once

#include "nvToolsExt.h"

namespace nvtx3 {

/// Stands for any description of an event.
struct event_attributes {
  template <class... Parts>
  constexpr explicit event_attributes(const Parts&...) {}
};
using rgb = event_attributes;
using argb = event_attributes;
using color = event_attributes;
using category = event_attributes;
using message = event_attributes;
using payload = event_attributes;

template <class Domain = void>
struct scoped_range_in {
  template <class... Parts>
  explicit scoped_range_in(const Parts&...) {}
};
using scoped_range = scoped_range_in<>;
using unique_range = scoped_range_in<>;

template <class... Parts>
void mark(const Parts&...) {}

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(domain)
