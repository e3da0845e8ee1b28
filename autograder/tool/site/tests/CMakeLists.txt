add_test(NAME site.links COMMAND gpulab-site notes --check)

gpulab_missing_packages(missing notes webgl image)
if(missing)
  gpulab_skipped_test(site "${missing}")
  return()
endif()
gpulab_add_tests(site gpulab_site gpulab_harness_webgl nlohmann_json::nlohmann_json)
target_sources(gpulab_site_tests PRIVATE ../../cli/tests/workspace.cpp
                                         ../../tests/desktop/background.cpp)
target_include_directories(gpulab_site_tests PRIVATE ../../tests)
add_dependencies(gpulab_site_tests gpulab gpulab-site gpulab-handout gpulab_run_tools)

# site.site runs its cases in both browsers, so that the site is built only once.
gpulab_missing_packages(missing firefox-tests)
if(missing)
  gpulab_skipped_test(site.firefox "${missing}")
else()
  target_compile_definitions(gpulab_site_tests PRIVATE GPULAB_HAS_FIREFOX)
endif()
