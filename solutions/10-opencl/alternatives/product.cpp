// Buffers that are filled as they are made, a mapped result, a stride loop, statuses that are
// gathered before they are checked, a kernel in ordinary strings, and smart pointers that release.
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#include "product.hpp"

static void require(cl_int status) {
  if (status != CL_SUCCESS) throw std::runtime_error("OpenCL failed");
}

static void release(const Multiplier* m) {
  if (m->context) clReleaseContext(m->context);
  if (m->queue) clReleaseCommandQueue(m->queue);
  if (m->program) clReleaseProgram(m->program);
  if (m->kernel) clReleaseKernel(m->kernel);
}

Multiplier set_up() {
  Multiplier m;
  std::unique_ptr<Multiplier, decltype(&release)> unfinished(&m, release);
  cl_int status = CL_SUCCESS;
  m.context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_GPU, nullptr, nullptr, &status);
  if (status == CL_DEVICE_NOT_FOUND) {
    m.context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, &status);
  }
  require(status);
  cl_device_id device = nullptr;
  require(clGetContextInfo(m.context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr));
  m.queue = clCreateCommandQueue(m.context, device, 0, nullptr);
  if (m.queue == nullptr) throw std::runtime_error("no queue");

  const char* lines[] = {"kernel void product(uint n, global float* c, global const float* a,\n",
                         "                    global const float* b) {\n",
                         "  for (size_t i = get_global_id(0); i < n; i += get_global_size(0))\n",
                         "    c[i] = b[i] * a[i];\n", "}\n"};
  m.program = clCreateProgramWithSource(m.context, 5, lines, nullptr, &status);
  require(status);
  if (clBuildProgram(m.program, 0, nullptr, nullptr, nullptr, nullptr) != CL_SUCCESS) {
    std::vector<char> log(1 << 16);
    clGetProgramBuildInfo(m.program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
    throw std::runtime_error(log.data());
  }
  m.kernel = clCreateKernel(m.program, "product", &status);
  require(status);
  return *unfinished.release();
}

void multiply_buffers(const Multiplier& m, cl_mem a, cl_mem b, cl_mem out, int n) {
  cl_int status = clSetKernelArg(m.kernel, 0, sizeof n, &n);
  status |= clSetKernelArg(m.kernel, 1, sizeof(cl_mem), &out);
  status |= clSetKernelArg(m.kernel, 2, sizeof(cl_mem), &a);
  status |= clSetKernelArg(m.kernel, 3, sizeof(cl_mem), &b);
  const size_t global = 640, local = 64;
  status |= clEnqueueNDRangeKernel(m.queue, m.kernel, 1, nullptr, &global, &local, 0, {}, {});
  require(status);
}

void multiply_arrays(const Multiplier& m, const float* a, const float* b, float* out, int n) {
  if (n < 1) return;
  const size_t bytes = sizeof(float) * n;
  const float* hosts[] = {a, b, nullptr};
  cl_mem buffers[3];
  std::vector<std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)>> owners;
  cl_int status = CL_SUCCESS;
  for (int i = 0; i < 3; ++i) {
    buffers[i] = clCreateBuffer(m.context, i < 2 ? CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE, bytes,
                                const_cast<float*>(hosts[i]), &status);
    require(status);
    owners.emplace_back(buffers[i], clReleaseMemObject);
  }
  multiply_buffers(m, buffers[0], buffers[1], buffers[2], n);
  void* mapped =
      clEnqueueMapBuffer(m.queue, buffers[2], CL_TRUE, CL_MAP_READ, 0, bytes, 0, {}, {}, &status);
  require(status);
  std::memcpy(out, mapped, bytes);
  require(clEnqueueUnmapMemObject(m.queue, buffers[2], mapped, 0, nullptr, nullptr));
}

void tear_down(const Multiplier& m) {
  require(clFinish(m.queue));
  release(&m);
}
