// A STAND-IN for the most used part of NVIDIA's CUB. Its other headers are names for this one.
// docs/library-stand-ins.md lists what is here.
#pragma once

#include "stand_in/allocator.hpp"
#include "stand_in/block_exchange.hpp"
#include "stand_in/block_reduce_scan.hpp"
#include "stand_in/block_sort.hpp"
#include "stand_in/device_histogram.hpp"
#include "stand_in/device_reduce.hpp"
#include "stand_in/device_scan.hpp"
#include "stand_in/device_select.hpp"
#include "stand_in/device_sort.hpp"
#include "stand_in/iterators.hpp"
#include "stand_in/warp.hpp"

#ifndef CUB_VERSION
#define CUB_VERSION 300001
#endif
