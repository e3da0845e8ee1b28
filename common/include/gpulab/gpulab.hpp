// Everything in the course's CUDA library. Each header is short, and worth reading.
#pragma once

#include "gpulab/benchmark.hpp"    // time_on_device
#include "gpulab/buffer.hpp"       // DeviceBuffer, PinnedBuffer, ScratchBuffer
#include "gpulab/ceil_div.hpp"     // ceil_div
#include "gpulab/device.hpp"       // list_devices, current_device, multiprocessor_count
#include "gpulab/error.hpp"        // check, check_launch, CudaError
#include "gpulab/not_started.hpp"  // not_started
#include "gpulab/timer.hpp"        // EventTimer
#include "gpulab/timing.hpp"       // HostTimer, time_on_host
