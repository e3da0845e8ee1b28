# Its parts are in simulator/ and harness/, since `gpulab run` and the lectures use them too.
add_library(gpulab_harness_cuda ALIAS gpulab_harness_sim)
add_dependencies(gpulab_runtime_cuda gpulab_harness_sim gpulab_run_tools gpulab_task_pch)
