# Builds SOURCE for the simulator and runs it. It must exit with 0 and cause no finding. Its
# launches are left in STEM.events.
set(events "${STEM}.events")
file(WRITE "${events}" "")
execute_process(COMMAND "${SIMCC}" ${INCLUDES} --pch "${PCH}" -o "${STEM}.sim" "${SOURCE}"
                COMMAND_ERROR_IS_FATAL ANY)

set(ENV{GPULAB_SIM_EVENTS} "${events}")
set(ENV{GPULAB_SIM_LAUNCHES} 1)
unset(ENV{GPULAB_SIM_SEED})
execute_process(COMMAND "${STEM}.sim" RESULT_VARIABLE status)

file(STRINGS "${events}" findings REGEX "\"event\": *\"finding\"")
if(NOT status EQUAL 0 OR NOT findings STREQUAL "")
  message(FATAL_ERROR "${SOURCE} ended with ${status}. Findings: ${findings}")
endif()
