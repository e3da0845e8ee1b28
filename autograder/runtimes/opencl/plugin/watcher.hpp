// What the harness sees of the Oclgrind plugin. The plugin is a shared library that both load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace watch {

struct Place {
  std::string file;
  int line = 0;
  std::string note = {};
};

struct Fault {
  std::string kind;
  std::string message;
  std::string advice = {};
  std::vector<Place> places = {};
};

using Counters = std::map<std::string, std::uint64_t>;

struct Counts {
  Counters totals;
  std::map<std::pair<std::string, int>, Counters> lines;  // by file and line
};

/// How many bytes of a buffer kernels have touched.
struct Coverage {
  std::size_t read = 0;
  std::size_t written = 0;
};

using BufferId = std::size_t;

class Watcher {
 public:
  /// `ended` is called after each launch, with the fault that stopped it if one did.
  using Listener = void (*)(const std::optional<Fault>& fault);
  virtual void listen(Listener ended) = 0;

  /// Gives the buffer that was created last the name by which the test knows it.
  virtual BufferId name_newest_buffer(const std::string& name, std::size_t element_size) = 0;
  virtual void mark_unset(BufferId buffer) = 0;

  virtual void restart_counting() = 0;
  virtual const Counts& counts() const = 0;
  virtual Coverage coverage(BufferId buffer) const = 0;

 protected:
  ~Watcher() = default;
};

}  // namespace watch

extern "C" [[gnu::visibility("default")]] watch::Watcher* gpulab_watcher();
