// The entry points: two for Oclgrind, and one for the harness.
#include <oclgrind/Context.h>

#include <memory>

#include "observer.hpp"
#include "watcher.hpp"

namespace watch {
namespace {

class Plugin final : public Watcher {
 public:
  void listen(Listener ended) override { shared_.listener = ended; }

  BufferId name_newest_buffer(const std::string& name, std::size_t element_size) override {
    shared_.buffers.back().name = name;
    shared_.buffers.back().element_size = element_size;
    return shared_.buffers.size() - 1;
  }

  void mark_unset(BufferId buffer) override {
    for (Cell& cell : shared_.buffers[buffer].cells) cell.is_set = false;
  }

  void restart_counting() override {
    shared_.counts = {};
    for (Shadow& buffer : shared_.buffers) {
      for (Cell& cell : buffer.cells) cell.was_read = cell.was_written = false;
    }
  }

  const Counts& counts() const override { return shared_.counts; }

  Coverage coverage(BufferId buffer) const override {
    Coverage touched;
    for (const Cell& cell : shared_.buffers[buffer].cells) {
      touched.read += cell.was_read ? 1 : 0;
      touched.written += cell.was_written ? 1 : 0;
    }
    return touched;
  }

  void attach(oclgrind::Context* context) {
    observers_[context] = std::make_unique<Observer>(context, shared_);
    context->registerPlugin(observers_[context].get());
  }

  void detach(oclgrind::Context* context) {
    context->unregisterPlugin(observers_[context].get());
    observers_.erase(context);
  }

 private:
  Shared shared_;
  std::map<oclgrind::Context*, std::unique_ptr<Observer>> observers_;
};

Plugin& plugin() {
  static auto* instance = new Plugin;  // a context may outlive any static object
  return *instance;
}

}  // namespace
}  // namespace watch

#pragma GCC visibility push(default)
extern "C" {
void initializePlugins(oclgrind::Context* context) { watch::plugin().attach(context); }
void releasePlugins(oclgrind::Context* context) { watch::plugin().detach(context); }
watch::Watcher* gpulab_watcher() { return &watch::plugin(); }
}
#pragma GCC visibility pop
