// Every Thrust header starts here. The simulator runs the real Thrust on its CPU back end.
#pragma once

#undef __NVCC__
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP

#if !__has_include_next(<thrust/detail/config.h>)
#error "Thrust is not installed. On Debian or Ubuntu: sudo apt-get install libthrust-dev"
#endif

// Thrust may redefine these as nothing, and the rewriter needs them.
#pragma push_macro("__host__")
#pragma push_macro("__device__")
#include_next <thrust/detail/config.h>
#pragma pop_macro("__device__")
#pragma pop_macro("__host__")
