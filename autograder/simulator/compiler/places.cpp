#include "places.hpp"

namespace simcc::places {

const char* const compiler = GPULAB_SIM_CXX;
const char* const linker_option = GPULAB_SIM_LINKER;
const char* const headers = GPULAB_SIM_INCLUDE;
const char* const prelude = GPULAB_SIM_INCLUDE "/cuda_runtime.h";
const char* const alias_headers = GPULAB_SIM_GENERATED "/alias_headers";
const char* const unsupported_headers = GPULAB_SIM_GENERATED "/unsupported_headers";
const char* const toolkit_thrust = GPULAB_SIM_THRUST;
const char* const runtime = GPULAB_SIM_RUNTIME;
const char* const libraries = GPULAB_SIM_GENERATED "/toolkit/lib64";

}  // namespace simcc::places
