// What gpulab_sim/opencl.hpp promises, and how the simulator is set up for OpenCL.
#include <fmt/core.h>

#include "driver/objects.hpp"
#include "gpulab_sim/inspect.hpp"
#include "gpulab_sim/opencl.hpp"

namespace sim::opencl {
namespace {

class Driver final : public gpulab_sim::OpenCLDriver {
 public:
  Driver() {
    using enum Counter;
    device.needs_one_worker = true;
    device.findings.reword = [](Finding& finding) { return instance.pass_on(finding); };
    device.section.aliases = {{"work_groups", blocks},
                              {"work_items", threads},
                              {"busiest_item_work", busiest_thread_work},
                              {"local_loads", shared_loads},
                              {"local_stores", shared_stores},
                              {"local_load_bytes", shared_load_bytes},
                              {"local_store_bytes", shared_store_bytes},
                              {"local_atomics", shared_atomics},
                              {"global_fetched_bytes", global_load_sectors, 32}};
  }
  ~Driver() { has_ended = true; }

  static Driver instance;

  cl_platform_id platform() override { return the_platform(); }

  void listen(const std::string& task_file, Listener on_error) override {
    task_file_ = task_file;
    on_error_ = on_error;
  }

  void restart() override {
    drop_pending_commands();
    device.error = cudaSuccess;
    device.findings.published.clear();
    device.findings.work_was_dropped = false;
  }

  void name_buffer(cl_mem buffer, const std::string& name, std::size_t element_size) override {
    gpulab_sim::name_allocation(start_of(buffer), name.c_str(), element_size);
    buffer->is_named = true;
  }
  void mark_unwritten(cl_mem buffer) override {
    gpulab_sim::mark_unwritten(start_of(buffer), buffer->range.size);
  }
  void begin_section() override { gpulab_sim::begin_section(); }
  void end_section(const std::string& name, std::size_t elements,
                   const std::map<std::string, std::uint64_t>& host_counters) override {
    for (const auto& [counter, value] : host_counters) {
      const auto* known = std::ranges::find(counter_names, counter);
      (known != counter_names.end() ? device.section.totals.values[known - counter_names.begin()]
                                    : device.section.other_totals[counter]) += value;
    }
    // Lines of other files are a library's, or have no place in the task's file.
    std::erase_if(device.section.sites, [&](const SiteCounts& counts) {
      return source_line(counts.site).file != task_file_;
    });
    gpulab_sim::end_section(name.c_str(), elements);
  }
  std::uint64_t section_total(const char* counter) override {
    return gpulab_sim::section_total(counter);
  }
  std::size_t bytes_read(cl_mem buffer) override {
    return gpulab_sim::bytes_read_on_device(start_of(buffer), buffer->range.size);
  }
  std::size_t bytes_written(cl_mem buffer) override {
    return gpulab_sim::bytes_written_on_device(start_of(buffer), buffer->range.size);
  }

 private:
  static const void* start_of(cl_mem buffer) { return pointer_to(buffer->range.first); }

  bool pass_on(Finding& finding) const {
    translate(finding);
    // Boost.Compute's spare work-items there add up unset values, into elements that it never uses.
    if (finding.kind == Kind::UninitializedRead &&
        device.launch.name().starts_with("reduce_by_key_with_scan") &&
        finding.message.find("buffer") == std::string::npos) {
      return false;
    }
    if (on_error_ == nullptr) return true;
    for (Place& place : finding.places) {
      if (place.site == no_site ||
          !device.sites.stated_alignments.contains(device.sites.calls[place.site].at(0)))
        continue;
      const SourceLine where = source_line(place.site);
      if (where.file == task_file_) continue;
      place = {device.launch.site,
               fmt::format("in line {} of the kernel launched here: {}", where.line, place.note)};
    }
    return finding.severity != Severity::Error ||
           on_error_(std::string(name_of(finding.kind)), finding.message);
  }

  std::string task_file_;
  Listener on_error_ = nullptr;
};

Driver Driver::instance;

}  // namespace
}  // namespace sim::opencl

gpulab_sim::OpenCLDriver* gpulab_opencl_driver() { return &sim::opencl::Driver::instance; }
