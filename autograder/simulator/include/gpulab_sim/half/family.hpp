// All that half and bfloat16 have in common, for the one that these macros describe. Templates
// would not do: programs declare the structs themselves, and rely on implicit conversions.
//
//   GPULAB_SIM_TYPE(suffix)          the name of a type
//   GPULAB_SIM_NAME(prefix, suffix)  the name of a conversion
//   GPULAB_SIM_NUMBER(suffix)        its enumerator in abi::Number and abi::Format
//   GPULAB_SIM_WITHOUT(suffix)       a macro with which a program switches operators off
//   GPULAB_SIM_OTHER                 the type of the other format

#define GPULAB_SIM_H GPULAB_SIM_TYPE()
#define GPULAB_SIM_H2 GPULAB_SIM_TYPE(2)
#define GPULAB_SIM_FORMAT gpulab_sim::abi::Format::GPULAB_SIM_NUMBER()

struct GPULAB_SIM_OTHER;

#include "types.hpp"
// This needs the types.
#include "arithmetic.hpp"

#undef GPULAB_SIM_FORMAT
#undef GPULAB_SIM_H2
#undef GPULAB_SIM_H
#undef GPULAB_SIM_OTHER
#undef GPULAB_SIM_WITHOUT
#undef GPULAB_SIM_NUMBER
#undef GPULAB_SIM_NAME
#undef GPULAB_SIM_TYPE
