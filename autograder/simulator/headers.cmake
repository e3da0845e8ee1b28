# Writes the headers that have no content of their own.

# Makes other names for the header `target`: the pattern, with each further argument for its %.
function(gpulab_alias_headers target pattern)
  foreach(name ${ARGN})
    string(REPLACE % ${name} header ${pattern})
    file(CONFIGURE OUTPUT ${generated}/alias_headers/${header} CONTENT "#include <${target}>\n")
  endforeach()
endfunction()

gpulab_alias_headers(cuda_runtime.h %.h cuda_runtime_api cuda_profiler_api
  cuda_device_runtime_api device_launch_parameters device_functions device_atomic_functions
  device_double_functions device_types driver_types driver_functions builtin_types vector_types
  vector_functions math_functions host_defines common_functions)
gpulab_alias_headers(cuda_runtime.h sm_%_atomic_functions.h 20 32 35 60)
gpulab_alias_headers(cuda_runtime.h sm_%_intrinsics.h 20 30 32 35 61)
gpulab_alias_headers(gpulab_sim/groups/collectives.hpp cooperative_groups/%.h reduce scan)
foreach(name atomic barrier latch semaphore)
  gpulab_alias_headers(cuda/${name} cuda/std/% ${name})
endforeach()
foreach(name cuda_awbarrier cuda_pipeline)
  gpulab_alias_headers(${name}.h %_primitives.h ${name})
endforeach()
gpulab_alias_headers(cublas_v2.h %.h cublas_api)
gpulab_alias_headers(cusparse.h %.h cusparse_v2)
gpulab_alias_headers(nvtx3/nvToolsExt.h %.h nvToolsExt nvToolsExtCuda nvToolsExtCudaRt
  nvtx3/nvToolsExtCuda nvtx3/nvToolsExtCudaRt)
gpulab_alias_headers(cub/cub.cuh cub/warp/warp_%.cuh exchange load merge_sort reduce scan store)
gpulab_alias_headers(cub/cub.cuh cub/block/block_%.cuh adjacent_difference discontinuity exchange
  histogram load merge_sort radix_rank radix_sort reduce run_length_decode scan shuffle store)
gpulab_alias_headers(cub/cub.cuh cub/device/device_%.cuh adjacent_difference copy for histogram
  memcpy merge merge_sort partition radix_sort reduce run_length_encode scan segmented_radix_sort
  segmented_reduce segmented_sort select spmv transform)
gpulab_alias_headers(cub/cub.cuh cub/iterator/%_iterator.cuh arg_index_input cache_modified_input
  cache_modified_output constant_input counting_input discard_output tex_obj_input transform_input)
gpulab_alias_headers(cub/cub.cuh cub/thread/thread_%.cuh load operators reduce scan search store)
gpulab_alias_headers(cub/cub.cuh cub/util_%.cuh allocator device ptx type)
gpulab_alias_headers(curand.h curand_%.h kernel discrete lognormal mtgp32 mtgp32_host mtgp32_kernel
  mtgp32dc_p_11213 normal philox4x32_x poisson uniform)

# What the simulator lacks. Including one is harmless, and using it is named as unsupported.
foreach(header cuda/annotated_ptr cuda/ptx cuda_fp4.h cuda_fp6.h cuda_fp8.h cuda_occupancy.h
        cuda_gl_interop.h cuda_egl_interop.h cudaGL.h cudaEGL.h cudaProfiler.h
        cublas.h cublasXt.h cufft.h cufftXt.h cufftw.h cusolverDn.h cusolverSp.h cudnn.h cupti.h
        nccl.h npp.h nvjpeg.h nvJitLink.h nvml.h nvrtc.h)
  file(CONFIGURE OUTPUT ${generated}/unsupported_headers/${header} CONTENT "")
endforeach()
