// What a test harness may ask of the simulator's OpenCL driver, beyond OpenCL's calls.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace gpulab_sim {

class OpenCLDriver {
 public:
  virtual cl_platform_id platform() = 0;

  /// `on_error` is told of each error finding, which is dropped if it returns false. A line of a
  /// kernel that is not in `task_file` is reported at the kernel's launch.
  using Listener = bool (*)(const std::string& kind, const std::string& message);
  virtual void listen(const std::string& task_file, Listener on_error) = 0;

  /// Forgets the faults so far, and the commands that have not run.
  virtual void restart() = 0;

  // These are as in inspect.hpp.
  virtual void name_buffer(cl_mem buffer, const std::string& name, std::size_t element_size) = 0;
  virtual void mark_unwritten(cl_mem buffer) = 0;
  virtual void begin_section() = 0;
  virtual void end_section(const std::string& name, std::size_t elements,
                           const std::map<std::string, std::uint64_t>& host_counters) = 0;
  virtual std::uint64_t section_total(const char* counter) = 0;
  virtual std::size_t bytes_read(cl_mem buffer) = 0;
  virtual std::size_t bytes_written(cl_mem buffer) = 0;

 protected:
  ~OpenCLDriver() = default;
};

}  // namespace gpulab_sim

/// The driver is a shared library that is loaded at run time, so this is found with dlsym().
extern "C" gpulab_sim::OpenCLDriver* gpulab_opencl_driver();
