// One call to a stand-in for cuBLAS or cuSPARSE: the checks that it makes, and how it gives up.
#pragma once

#include <cuda_runtime.h>

#include <cstdarg>
#include <cstdio>

#include "../abi.hpp"

namespace gpulab_sim::libraries {

/// A refused call is a finding as well as a status. A test of the statuses turns that off.
inline bool report_refusals = true;

enum class Refusal { NoHandle, NoMemory, InvalidValue, NotSupported, Failed };

/// Thrown inside a call, and caught at its edge, where each library has its own status for it.
struct Refused {
  Refusal why;
};

/// What both libraries keep behind a handle.
struct Context {
  cudaStream_t stream = nullptr;
  bool scalars_on_device = false;
  void* workspace = nullptr;  // device memory, so a handle that is never destroyed is a leak
};

/// The mark on a handle or descriptor. Their few bytes are never freed, so that use after
/// destruction can be named.
enum class Life : unsigned { Alive = 0xa11fe, Destroyed = 0xdead };

/// While it lives, the host works in the device's place, and its accesses are checked and counted.
class Call {
 public:
  /// A % in the name stands for `precision`, as in "cublas%axpy".
  explicit Call(const char* name, char precision = 0) {
    for (unsigned i = 0; name[i] != 0 && i + 1 < sizeof name_; ++i) {
      name_[i] = name[i] == '%' ? precision : name[i];
    }
    abi::enter_library(name_);
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { abi::leave_library(); }

  [[noreturn, gnu::format(printf, 5, 6)]] void refuse(Refusal why, const char* kind,
                                                      const char* advice, const char* format,
                                                      ...) const {
    char message[256];
    const int used = std::snprintf(message, sizeof message, "%s: ", name_);
    std::va_list values;
    va_start(values, format);
    std::vsnprintf(message + used, sizeof message - used, format, values);
    va_end(values);
    if (report_refusals) abi::report_error(kind, message, advice);
    throw Refused{why};
  }

  template <class... Values>
  void require(bool holds, const char* advice, const char* format, Values... values) const {
    if (!holds) refuse(Refusal::InvalidValue, "invalid-launch", advice, format, values...);
  }

  void require_size(const char* name, long long size) const {
    require(size >= 0, "Has an int overflowed?", "`%s` is %lld, and cannot be negative", name,
            size);
  }

  void require_not_null(const char* name, const void* pointer) const {
    require(pointer != nullptr, "Pass the address of a variable.", "`%s` is a null pointer", name);
  }

  void require_choice(const char* name, int value, int choices) const {
    require(value >= 0 && value < choices, "Use one of the library's named constants.",
            "`%s` is %d, which is none of its choices", name, value);
  }

  template <class Object>
  Object& alive(const char* name, Object* object, Refusal why = Refusal::InvalidValue) const {
    if (object != nullptr && object->life == Life::Alive) return *object;
    if (object != nullptr && object->life == Life::Destroyed) {
      refuse(why, "use-after-free", "Destroy it once, after its last use.",
             "`%s` is used after it was destroyed", name);
    }
    refuse(why, "invalid-launch", "Give its address to the library's Create function first.",
           "`%s` was never created", name);
  }

  /// Passes on the failure of a runtime call, which has made its own finding.
  static void forward(cudaError_t error) {
    if (error == cudaErrorMemoryAllocation) throw Refused{Refusal::NoMemory};
    if (error != cudaSuccess) throw Refused{Refusal::Failed};
  }

  void require_on_device(const char* name, const void* pointer,
                         const char* advice =
                             "The library's kernels can reach only device memory. Allocate with "
                             "cudaMalloc, copy the data over, and pass that pointer.") const {
    if (memory_type(pointer) != cudaMemoryTypeUnregistered) return;
    if (pointer == nullptr) refuse(Refusal::Failed, "host-pointer", advice, "`%s` is null", name);
    // Freed device memory looks like the host's from here. Reading it gets the better finding.
    [[maybe_unused]] const char first = *static_cast<const volatile char*>(pointer);
    refuse(Refusal::Failed, "host-pointer", advice, "`%s` points to host memory", name);
  }

  /// Kernels that read an array while they write it would race.
  void require_apart(const char* output_name, const void* output, const char* input_name,
                     const void* input) const {
    if (output != input) return;
    refuse(Refusal::Failed, "race",
           "On a GPU some threads would overwrite it while others still read it. Give the result "
           "an array of its own.",
           "`%s` and `%s` are the same array", output_name, input_name);
  }

  /// Reads alpha or beta from where the handle's pointer mode says that it is.
  template <class T>
  T scalar(const Context& context, const char* name, const T* pointer) const {
    require_scalar(context, name, pointer);
    return *pointer;
  }

  void require_scalar(const Context& context, const char* name, const void* pointer) const {
    require_not_null(name, pointer);
    if (context.scalars_on_device) {
      require_on_device(name, pointer,
                        "The handle's pointer mode is DEVICE, so scalars and results must be in "
                        "device memory. The mode stays until it is set back to HOST.");
    } else if (memory_type(pointer) == cudaMemoryTypeDevice) {
      refuse(Refusal::Failed, "device-pointer",
             "The handle's pointer mode is HOST, so the host follows this pointer. Pass the "
             "address of a host variable, or set the mode to DEVICE.",
             "`%s` points to device memory", name);
    }
  }

  /// The result of a reduction arises on the device, and takes a copy to reach the host.
  template <class T>
  static void deliver(const Context& context, T* result, T value) {
    T* on_device = context.scalars_on_device ? result : static_cast<T*>(context.workspace);
    *on_device = value;
    if (on_device != result) forward(cudaMemcpy(result, on_device, sizeof(T), cudaMemcpyDefault));
  }

 private:
  static cudaMemoryType memory_type(const void* pointer) {
    cudaPointerAttributes attributes{};
    forward(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type;
  }

  char name_[40] = {};
};

template <class Handle>
void create_handle(const Call& call, Handle** handle) {
  call.require_not_null("handle", handle);
  *handle = new Handle;  // Even after a kernel's fault, since few programs look at the status.
  void* workspace = nullptr;
  Call::forward(cudaMalloc(&workspace, sizeof(double)));
  (*handle)->workspace = workspace;
}

template <class Handle>
void destroy_handle(Handle& handle) {
  handle.life = Life::Destroyed;
  Call::forward(cudaFree(handle.workspace));
}

/// Fails if the handle's stream is gone, or if a kernel's fault has broken the device.
inline void wait_for_turn(const Context& context) {
  Call::forward(cudaStreamSynchronize(context.stream));
}

/// y = value + beta * y. With beta = 0, y is not read, so it may be unset or NaN.
template <class T>
void accumulate(T& y, double value, T beta) {
  y = static_cast<T>(beta == 0 ? value : value + static_cast<double>(beta) * y);
}

/// Zeroed numbers on the host, for operands that would otherwise be read many times.
class Numbers {
 public:
  explicit Numbers(long long count) : values_(new double[count]()) {}
  Numbers(const Numbers&) = delete;
  Numbers& operator=(const Numbers&) = delete;
  ~Numbers() { delete[] values_; }
  double& operator[](long long index) const { return values_[index]; }

 private:
  double* values_;
};

}  // namespace gpulab_sim::libraries
