// The platform, its one device and their contexts, and the way in for OpenCL's loader.
#include <algorithm>
#include <cstring>
#include <map>

#include "driver/objects.hpp"

namespace sim::opencl {
namespace {

constexpr const char* version = "OpenCL 1.2 gpulab";

void list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (platforms != nullptr && room > 0) *platforms = the_platform();
  if (count != nullptr) *count = 1;
}

Info platform_info(cl_platform_id /*platform*/, cl_platform_info name) {
  static const std::map<cl_platform_info, const char*> texts = {
      {CL_PLATFORM_PROFILE, "FULL_PROFILE"},  {CL_PLATFORM_VERSION, version},
      {CL_PLATFORM_NAME, "gpulab"},           {CL_PLATFORM_VENDOR, "gpulab"},
      {CL_PLATFORM_EXTENSIONS, "cl_khr_icd"}, {CL_PLATFORM_ICD_SUFFIX_KHR, "gpulab"}};
  require(texts.contains(name), CL_INVALID_VALUE);
  return Info::text(texts.at(name));
}

void list_devices(cl_platform_id /*platform*/, cl_device_type type, cl_uint room,
                  cl_device_id* devices, cl_uint* count) {
  const bool is_found = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) != 0;
  if (count != nullptr) *count = is_found ? 1 : 0;
  require(is_found, CL_DEVICE_NOT_FOUND);
  if (devices != nullptr && room > 0) *devices = the_device();
}

std::map<cl_device_info, Info> describe_device() {
  std::map<cl_device_info, Info> all;
  const auto set = [&](const Info& info, std::initializer_list<cl_device_info> names) {
    for (const cl_device_info name : names) all[name] = info;
  };
  const auto number = Info::of<cl_uint>;
  const auto wide = Info::of<cl_ulong>;  // also a size_t, a bit field or a null handle
  set(Info::text(device.card.name), {CL_DEVICE_NAME});
  set(Info::text("gpulab"), {CL_DEVICE_VENDOR});
  set(Info::text(version), {CL_DEVICE_VERSION});
  set(Info::text("1.2"), {CL_DRIVER_VERSION});
  set(Info::text("OpenCL C 1.2 "), {CL_DEVICE_OPENCL_C_VERSION});
  set(Info::text("FULL_PROFILE"), {CL_DEVICE_PROFILE});
  set(Info::text(device_extensions), {CL_DEVICE_EXTENSIONS});
  set(Info::text(""), {CL_DEVICE_BUILT_IN_KERNELS});
  set(Info::of(the_platform()), {CL_DEVICE_PLATFORM});
  set(Info::of(largest_group), {CL_DEVICE_MAX_WORK_ITEM_SIZES});
  set(wide(CL_DEVICE_TYPE_GPU), {CL_DEVICE_TYPE});
  set(wide(max_block_threads), {CL_DEVICE_MAX_WORK_GROUP_SIZE});
  set(wide(largest_buffer), {CL_DEVICE_MAX_MEM_ALLOC_SIZE});
  set(wide(device.card.global_capacity), {CL_DEVICE_GLOBAL_MEM_SIZE});
  set(wide(local_memory_bytes), {CL_DEVICE_LOCAL_MEM_SIZE});
  set(wide(device.card.constant_capacity),
      {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE});
  set(wide(device.printf_limit), {CL_DEVICE_PRINTF_BUFFER_SIZE});
  set(wide(1024), {CL_DEVICE_MAX_PARAMETER_SIZE});
  set(wide(8192), {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT});
  set(wide(2048), {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                   CL_DEVICE_IMAGE3D_MAX_DEPTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE});
  set(wide(CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO |
           CL_FP_ROUND_TO_INF | CL_FP_FMA),
      {CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG});
  set(wide(CL_EXEC_KERNEL), {CL_DEVICE_EXECUTION_CAPABILITIES});
  set(wide(CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
      {CL_DEVICE_QUEUE_PROPERTIES});
  set(wide(1), {CL_DEVICE_PROFILING_TIMER_RESOLUTION});
  set(wide(0), {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_PARENT_DEVICE,
                CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
                CL_DEVICE_PARTITION_TYPE});
  set(number(3), {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS});
  set(number(1000), {CL_DEVICE_MAX_CLOCK_FREQUENCY});
  set(number(64), {CL_DEVICE_ADDRESS_BITS});
  set(number(8 * buffer_alignment), {CL_DEVICE_MEM_BASE_ADDR_ALIGN});
  set(number(128), {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE,
                    CL_DEVICE_MAX_READ_IMAGE_ARGS});
  set(number(16),
      {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_DEVICE_MAX_SAMPLERS, CL_DEVICE_MAX_CONSTANT_ARGS});
  set(number(CL_LOCAL), {CL_DEVICE_LOCAL_MEM_TYPE});
  set(number(1), {CL_DEVICE_MAX_COMPUTE_UNITS, CL_DEVICE_REFERENCE_COUNT, CL_DEVICE_IMAGE_SUPPORT,
                  CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE,
                  CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
                  CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
                  CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                  CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE});
  set(number(0), {CL_DEVICE_VENDOR_ID, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_DEVICE_LINKER_AVAILABLE,
                  CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY,
                  CL_DEVICE_PARTITION_MAX_SUB_DEVICES, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
                  CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF});
  return all;
}

Info device_info(cl_device_id /*device*/, cl_device_info name) {
  static const std::map<cl_device_info, Info> all = describe_device();
  require(all.contains(name), CL_INVALID_VALUE);
  return all.at(name);
}

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

cl_context context_for_type(const cl_context_properties* properties, cl_device_type type,
                            ContextCallback /*callback*/, void* /*data*/) {
  list_devices(the_platform(), type, 0, nullptr, nullptr);
  cl_context context = create<_cl_context>(nullptr);
  for (; properties != nullptr && *properties != 0; properties += 2)
    context->properties.insert(context->properties.end(), properties, properties + 2);
  if (properties != nullptr) context->properties.push_back(0);
  return context;
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices, ContextCallback callback, void* data) {
  require(count > 0 && devices != nullptr, CL_INVALID_VALUE);
  require(devices[0] == the_device(), CL_INVALID_DEVICE);
  return context_for_type(properties, CL_DEVICE_TYPE_GPU, callback, data);
}

Info context_info(cl_context context, cl_context_info name) {
  if (name == CL_CONTEXT_DEVICES) return Info::of(the_device());
  if (name == CL_CONTEXT_PROPERTIES) return Info::list(valid(context).properties);
  if (name == CL_CONTEXT_REFERENCE_COUNT) return Info::of(valid(context).references);
  require(name == CL_CONTEXT_NUM_DEVICES, CL_INVALID_VALUE);
  return Info::of<cl_uint>(1);
}

/// Makes the call stop the program, as one that the simulator does not model.
#define REFUSE(call)                                                         \
  table.call = [](auto... arguments) -> decltype(table.call(arguments...)) { \
    gpulab_sim::abi::unsupported(#call);                                     \
    return {};                                                               \
  }

cl_icd_dispatch fill_table() {
  std::array<void (*)(), sizeof(cl_icd_dispatch) / sizeof(void*)> refusals{};
  refusals.fill(
      [] { gpulab_sim::abi::unsupported("the calls of extensions, or of OpenCL 2.0 and later"); });
  auto table = std::bit_cast<cl_icd_dispatch>(refusals);
  REFUSE(clCompileProgram);
  REFUSE(clLinkProgram);
  REFUSE(clCreateProgramWithBuiltInKernels);
  REFUSE(clSetCommandQueueProperty);
  // The device says that it has neither of these.
  table.clCreateSubDevices = [](auto...) { return CL_INVALID_VALUE; };
  table.clEnqueueNativeKernel = [](auto...) { return CL_INVALID_OPERATION; };

  table.clRetainDevice = table.clReleaseDevice = [](cl_device_id) { return CL_SUCCESS; };
  table.clUnloadPlatformCompiler = [](cl_platform_id) { return CL_SUCCESS; };
  table.clRetainContext = api<retain<_cl_context>>;
  table.clReleaseContext = api<release<_cl_context>>;
  table.clGetPlatformIDs = api<list_platforms>;
  table.clGetPlatformInfo = api<platform_info>;
  table.clGetDeviceIDs = api<list_devices>;
  table.clGetDeviceInfo = api<device_info>;
  table.clCreateContext = api<create_context>;
  table.clCreateContextFromType = api<context_for_type>;
  table.clGetContextInfo = api<context_info>;
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char*) -> void* {
    return nullptr;
  };
  for (const auto add : {add_queue_calls, add_memory_calls, add_transfer_calls, add_program_calls,
                         add_launch_calls}) {
    add(table);
  }
  return table;
}

}  // namespace

const cl_icd_dispatch* dispatch_table() {
  static const cl_icd_dispatch table = fill_table();
  return &table;
}

cl_platform_id the_platform() {
  static _cl_platform_id platform;
  return &platform;
}

cl_device_id the_device() {
  static _cl_device_id only;
  return &only;
}

}  // namespace sim::opencl

void* clGetExtensionFunctionAddress(const char* name) {
  const cl_icd_dispatch& table = *sim::opencl::dispatch_table();
  if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
    return reinterpret_cast<void*>(table.clGetPlatformIDs);
  return std::strcmp(name, "clGetPlatformInfo") == 0
             ? reinterpret_cast<void*>(table.clGetPlatformInfo)
             : nullptr;
}
