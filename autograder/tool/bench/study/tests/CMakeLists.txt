gpulab_add_tests(study gpulab_study)
