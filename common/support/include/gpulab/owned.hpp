// Ownership for the handles and descriptors of C libraries, which come from a Create function and
// must go back to a Destroy function.
#pragma once

namespace gpulab {

/// Converts to the handle, and destroys it at the end of the scope, also when an exception passes.
template <typename Handle, auto Destroy>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { reset(); }

  /// Where the Create function is to put the handle: `cublasCreate(handle.put())`.
  Handle* put() {
    reset();
    return &handle_;
  }

  operator Handle() const { return handle_; }

 private:
  void reset() {
    if (handle_ != nullptr) Destroy(handle_);
    handle_ = nullptr;
  }

  Handle handle_ = nullptr;
};

}  // namespace gpulab
