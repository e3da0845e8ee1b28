#include <cuda_runtime.h>

#include <cstring>
#include <new>

#include "array_state.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/error.hpp"

namespace harness {
namespace {

constexpr std::align_val_t host_alignment{256};

void require(cudaError_t code, const std::string& doing) {
  if (code != cudaSuccess) give_up("cannot " + doing + ": " + gpulab::describe(code));
}

Failure cuda_failure(const gpulab::CudaError& error) {
  return {"cuda-error",
          "a CUDA call failed: " + gpulab::describe(error.code),
          {},
          error.where.file,
          error.where.line};
}

}  // namespace

void require_device() {
  int count = 0;
  require(cudaGetDeviceCount(&count), "find a GPU");
  require(cudaDeviceSynchronize(), "use the GPU");
}

void allocate_and_upload(Array::State& array) {
  const std::size_t bytes = array.before.size();
  if (bytes == 0) return;
  const std::string doing = "set up the test's array `" + array.name + "`";
  void* memory = nullptr;
  if (array.on_device()) {
    require(cudaMalloc(&memory, bytes), doing);
    require(cudaMemcpy(memory, array.before.data(), bytes, cudaMemcpyHostToDevice), doing);
    require(cudaDeviceSynchronize(), doing);  // the task may use a stream that would not wait
  } else {
    if (array.options.where == Where::pinned) {
      require(cudaMallocHost(&memory, bytes), doing);
    } else {
      memory = ::operator new(bytes, host_alignment);
    }
    std::memcpy(memory, array.before.data(), bytes);
  }
  array.allocation = static_cast<unsigned char*>(memory);
  announce(array);
}

void download(Array::State& array) {
  array.after = array.before;
  // Where there are no guard zones, the bytes before an unaligned array are out of bounds.
  const std::size_t first = array.back_guard == 0 ? array.front_guard : 0;
  const std::size_t bytes = array.after.size() - first;
  if (bytes == 0) return;
  if (!array.on_device()) {
    std::memcpy(&array.after[first], array.allocation + first, bytes);
    return;
  }
  const auto code =
      static_cast<cudaError_t>(fetch(&array.after[first], array.allocation + first, bytes));
  if (code != cudaSuccess) {
    fail({"cuda-error",
          "`" + array.name + "` cannot be read after the call: " + gpulab::describe(code),
          {"The arrays belong to the caller. Do not free them, or reset the device."}});
  }
}

void release(Array::State& array) {
  if (array.allocation == nullptr) return;
  switch (array.options.where) {
    case Where::device:
      cudaFree(array.allocation);
      break;
    case Where::pinned:
      cudaFreeHost(array.allocation);
      break;
    case Where::host:
      ::operator delete(array.allocation, host_alignment);
      break;
  }
}

std::optional<Failure> call_and_wait(Call task) {
  const std::optional<Failure> thrown = call_and_catch([&] {
    try {
      task();
    } catch (const gpulab::CudaError& error) {
      throw cuda_failure(error);
    }
  });
  if (thrown) return thrown;
  const cudaError_t dropped = cudaGetLastError();
  if (const cudaError_t code = cudaDeviceSynchronize(); code != cudaSuccess) {
    return Failure{"cuda-error", "a kernel failed: " + gpulab::describe(code)};
  }
  if (dropped != cudaSuccess) {
    return Failure{"cuda-error",
                   "a CUDA call or launch failed unnoticed: " + gpulab::describe(dropped),
                   {"Put gpulab::check(...) around each call and gpulab::check_launch() after each "
                    "launch. They name the line."}};
  }
  return std::nullopt;
}

}  // namespace harness
