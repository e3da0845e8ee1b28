// Programs, and the kernels in them.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "driver/objects.hpp"

namespace sim::opencl {
namespace {

cl_program from_source(cl_context context, cl_uint count, const char** strings,
                       const std::size_t* lengths) {
  require(count > 0 && strings != nullptr && std::count(strings, strings + count, nullptr) == 0,
          CL_INVALID_VALUE);
  cl_program program = create<_cl_program>(&valid(context));
  for (cl_uint i = 0; i < count; ++i) {
    const bool has_length = lengths != nullptr && lengths[i] > 0;
    program->source.append(strings[i], strnlen(strings[i], has_length ? lengths[i] : SSIZE_MAX));
  }
  return program;
}

// A binary is this mark, the options, a null character and the source.
constexpr std::string_view binary_mark = "gpulab binary\n";

std::string binary_of(const _cl_program& program) {
  return fmt::format("{}{}{}{}", binary_mark, program.options, '\0', program.source);
}

cl_program from_binary(cl_context context, cl_uint count, const cl_device_id* /*devices*/,
                       const std::size_t* lengths, const unsigned char** binaries, cl_int* status) {
  require(count == 1 && lengths != nullptr && binaries != nullptr && *binaries != nullptr,
          CL_INVALID_VALUE);
  const std::string binary(*binaries, *binaries + *lengths);
  const std::size_t gap = binary.starts_with(binary_mark) ? binary.find('\0') : std::string::npos;
  if (status != nullptr) *status = gap != std::string::npos ? CL_SUCCESS : CL_INVALID_BINARY;
  require(gap != std::string::npos, CL_INVALID_BINARY);
  cl_program program = create<_cl_program>(&valid(context));
  program->options = binary.substr(binary_mark.size(), gap - binary_mark.size());
  program->source = binary.substr(gap + 1);
  program->is_binary = true;
  return program;
}

void register_sites(const Program& program) {
  for (const auto& site : program.sites) {
    device.sites.inlined_lines[address_of(site.get())] = {site->line};
    const auto* access = dynamic_cast<const AccessSite*>(site.get());
    device.sites.stated_alignments[address_of(site.get())] =
        access != nullptr ? access->alignment : 1;
  }
}

void build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
           void(CL_CALLBACK* callback)(cl_program, void*), void* data) {
  require((count == 0) == (devices == nullptr), CL_INVALID_VALUE);
  require(count == 0 || devices[0] == the_device(), CL_INVALID_DEVICE);
  if (!valid(program).is_binary) program->options = options != nullptr ? options : "";
  program->built = nullptr;
  try {
    program->built = build_program(program->source, program->options, program->log).release();
    register_sites(*program->built);
  } catch (const BuildError& error) {
    program->log = error.log;
  }
  program->status = program->built != nullptr ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  if (callback != nullptr) callback(program, data);
  require(program->built != nullptr, CL_BUILD_PROGRAM_FAILURE);
}

const std::vector<Kernel>& kernels_of(cl_program program) {
  require(valid(program).built != nullptr, CL_INVALID_PROGRAM_EXECUTABLE);
  return program->built->kernels;
}

Info program_info(cl_program program, cl_program_info name) {
  valid(program);
  if (name == CL_PROGRAM_CONTEXT) return Info::of(program->context);
  if (name == CL_PROGRAM_DEVICES) return Info::of(the_device());
  if (name == CL_PROGRAM_SOURCE) return Info::text(program->source);
  if (name == CL_PROGRAM_BINARY_SIZES) return Info::of(binary_of(*program).size());
  if (name == CL_PROGRAM_NUM_KERNELS) return Info::of(kernels_of(program).size());
  if (name == CL_PROGRAM_REFERENCE_COUNT) return Info::of(program->references);
  if (name == CL_PROGRAM_NUM_DEVICES) return Info::of<cl_uint>(1);
  require(name == CL_PROGRAM_KERNEL_NAMES, CL_INVALID_VALUE);
  std::string names;
  for (const Kernel& kernel : kernels_of(program))
    names += (names.empty() ? "" : ";") + kernel.name;
  return Info::text(names);
}

// For a binary, `value` holds a pointer to where it goes.
cl_int program_info_or_binary(cl_program program, cl_program_info name, std::size_t room,
                              void* value, std::size_t* size) {
  if (name != CL_PROGRAM_BINARIES) return api<program_info>(program, name, room, value, size);
  return driver_call([&] {
    require(value == nullptr || room >= sizeof(char*), CL_INVALID_VALUE);
    if (size != nullptr) *size = sizeof(char*);
    char* binary = value != nullptr ? *static_cast<char**>(value) : nullptr;
    if (binary != nullptr) binary_of(valid(program)).copy(binary, std::string::npos);
  });
}

Info build_info(cl_program program, cl_device_id id, cl_program_build_info name) {
  valid(program);
  require(id == the_device(), CL_INVALID_DEVICE);
  if (name == CL_PROGRAM_BUILD_STATUS) return Info::of(program->status);
  if (name == CL_PROGRAM_BUILD_OPTIONS) return Info::text(program->options);
  if (name == CL_PROGRAM_BUILD_LOG) return Info::text(program->log);
  require(name == CL_PROGRAM_BINARY_TYPE, CL_INVALID_VALUE);
  return Info::of<cl_program_binary_type>(
      program->built != nullptr ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE : CL_PROGRAM_BINARY_TYPE_NONE);
}

cl_kernel create_kernel(cl_program program, const char* name) {
  require(name != nullptr, CL_INVALID_VALUE);
  const auto found = std::ranges::find(kernels_of(program), name, &Kernel::name);
  require(found != kernels_of(program).end(), CL_INVALID_KERNEL_NAME);
  cl_kernel kernel = create<_cl_kernel>(program->context);
  kernel->program = program;
  kernel->built = program->built;
  kernel->code = &*found;
  kernel->arguments.resize(found->parameters.size());
  return kernel;
}

void create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  const std::vector<Kernel>& all = kernels_of(program);
  require(kernels == nullptr || room >= all.size(), CL_INVALID_VALUE);
  for (std::size_t i = 0; kernels != nullptr && i < all.size(); ++i)
    kernels[i] = create_kernel(program, all[i].name.c_str());
  if (count != nullptr) *count = all.size();
}

Info kernel_info(cl_kernel kernel, cl_kernel_info name) {
  valid(kernel);
  if (name == CL_KERNEL_FUNCTION_NAME) return Info::text(kernel->code->name);
  if (name == CL_KERNEL_NUM_ARGS) return Info::of<cl_uint>(kernel->arguments.size());
  if (name == CL_KERNEL_CONTEXT) return Info::of(kernel->context);
  if (name == CL_KERNEL_PROGRAM) return Info::of(kernel->program);
  if (name == CL_KERNEL_ATTRIBUTES) return Info::text("");
  require(name == CL_KERNEL_REFERENCE_COUNT, CL_INVALID_VALUE);
  return Info::of(kernel->references);
}

Info parameter_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name) {
  require(index < valid(kernel).arguments.size(), CL_INVALID_ARG_INDEX);
  const Parameter& parameter = kernel->code->parameters[index];
  if (name == CL_KERNEL_ARG_NAME) return Info::text(parameter.name);
  if (name == CL_KERNEL_ARG_TYPE_NAME) return Info::text(parameter.type_name);
  if (name == CL_KERNEL_ARG_ADDRESS_QUALIFIER) {
    constexpr std::array<cl_uint, 4> spaces = {
        CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
        CL_KERNEL_ARG_ADDRESS_LOCAL};
    return Info::of(spaces.at(parameter.address_space));
  }
  if (name == CL_KERNEL_ARG_ACCESS_QUALIFIER) {
    return Info::of<cl_uint>(parameter.access == "none"        ? CL_KERNEL_ARG_ACCESS_NONE
                             : parameter.access == "read_only" ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                                                               : CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
  }
  require(name == CL_KERNEL_ARG_TYPE_QUALIFIER, CL_INVALID_VALUE);
  return Info::of<cl_kernel_arg_type_qualifier>(
      (parameter.is("const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
      (parameter.is("restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
      (parameter.is("volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0));
}

}  // namespace

void add_program_calls(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = api<from_source>;
  table.clCreateProgramWithBinary = api<from_binary>;
  table.clRetainProgram = api<retain<_cl_program>>;
  table.clReleaseProgram = api<release<_cl_program>>;
  table.clBuildProgram = api<build>;
  table.clGetProgramInfo = program_info_or_binary;
  table.clGetProgramBuildInfo = api<build_info>;
  table.clCreateKernel = api<create_kernel>;
  table.clCreateKernelsInProgram = api<create_kernels>;
  table.clRetainKernel = api<retain<_cl_kernel>>;
  table.clReleaseKernel = api<release<_cl_kernel>>;
  table.clGetKernelInfo = api<kernel_info>;
  table.clGetKernelArgInfo = api<parameter_info>;
}

}  // namespace sim::opencl
