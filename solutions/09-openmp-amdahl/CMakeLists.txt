# On one core, and whatever the user's OpenMP settings, a race is named with its variable and line.
# The seed is new each time, so that no cached result can answer.
add_test(NAME 09-openmp-amdahl.one-core
         COMMAND sh -c [[taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')" "$@" --seed $$]] sh
                 $<TARGET_FILE:gpulab> check 09 --task summarize
                 --from ${CMAKE_CURRENT_SOURCE_DIR}/one-core)
set_tests_properties(09-openmp-amdahl.one-core PROPERTIES LABELS 09-openmp-amdahl
  ENVIRONMENT "OMP_NUM_THREADS=1;OMP_THREAD_LIMIT=1;OMP_TOOL=disabled;TSAN_OPTIONS=report_bugs=0"
  PASS_REGULAR_EXPRESSION "race on `summary.total`.*summarize.cpp:7 +one thread writes it")
