// All of the simulator's state. A program has one Device, which runs one Launch at a time, on one
// or more Workers.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <set>

#include "api/stream_accesses.hpp"
#include "core/findings.hpp"
#include "core/progress.hpp"
#include "core/settings.hpp"
#include "execution/launch.hpp"
#include "execution/streams.hpp"
#include "execution/worker.hpp"
#include "graphs/graphs.hpp"
#include "memory/arena.hpp"
#include "memory/images.hpp"
#include "memory/pools.hpp"

namespace sim {

struct Device {
  Settings settings = read_settings();
  Card card = first_card();
  Arena arena;
  Pools pools;
  Images images;
  Timeline timeline;
  Graphs graphs;
  std::deque<PostponedAccess> postponed_accesses;
  Launch launch;  // the running one, or else the last
  std::deque<Worker> workers = std::deque<Worker>(1);
  bool needs_one_worker = false;
  bool estimates = false;  // the program was compiled to have its times estimated
  bool has_default_stream_per_thread = false;

  Tick now = 1;
  std::uint64_t steps = 0;                // accesses and loop iterations so far
  std::uint64_t step_limit = UINT64_MAX;  // see gpulab_sim::limit_steps()
  bool has_cut_work_short = false;
  SiteTable sites;
  Findings findings;
  Section section;
  std::map<SiteId, Sample> samples_written;
  Progress progress;
  std::vector<gpulab_sim::abi::Subscript> subscripts;

  cudaError_t error = cudaSuccess;  // of a kernel's fault
  bool explained_early_timing = false;
  int failing_calls = 0;
  std::set<cudaEvent_t> events;
  std::map<const void*, std::size_t> dynamic_shared_limits;    // that are set, by kernel
  std::map<const void*, std::size_t> static_shared_bytes;      // of the kernels that have run
  std::map<const void*, int> carveouts;                        // that are set, by kernel
  std::map<const void*, gpulab_sim::abi::KernelType> kernels;  // that may be used by address
  std::map<const void*, const void*> symbols;                  // the device's copy of each constant
  std::list<Allocation> registered;                            // by cudaHostRegister
  std::string output;                                          // of kernels, until the host waits
  std::size_t stack_limit = kib;                               // of each thread
  std::size_t heap_limit = 8 * mib;                            // for malloc and new in kernels
  std::size_t printf_limit = mib;
  std::map<cudaLimit, std::size_t> cache_limits;  // only kept, as no cache is modelled
  unsigned flags = 0;                             // from cudaSetDeviceFlags
  bool heap_in_use = false;                       // which fixes its limit
  std::size_t heap_bytes = 0;
  bool heap_ran_out = false;
  std::size_t constant_bytes = 0;

  std::recursive_mutex api_mutex;     // held by a host thread for a whole runtime call
  std::recursive_mutex worker_mutex;  // held briefly, for what the workers of a launch share
};

inline Device device;

using RuntimeLock = std::lock_guard<std::recursive_mutex>;

}  // namespace sim
