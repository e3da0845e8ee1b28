gpulab_add_tests(grading gpulab_tool)
