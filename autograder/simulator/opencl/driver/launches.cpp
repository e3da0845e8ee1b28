// A kernel's arguments and its launches. Work-groups are the simulator's blocks, and local memory
// is its shared memory.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "driver/objects.hpp"
#include "kernels/builtins.hpp"
#include "kernels/running.hpp"

namespace sim::opencl {
namespace {

namespace abi = gpulab_sim::abi;

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  require(index < valid(kernel).arguments.size(), CL_INVALID_ARG_INDEX);
  const Parameter& parameter = kernel->code->parameters[index];
  const auto* given = static_cast<const char*>(value);
  _cl_kernel::Argument argument;
  if (parameter.address_space == local_address_space) {
    require(value == nullptr, CL_INVALID_ARG_VALUE);
    require(size > 0, CL_INVALID_ARG_SIZE);
    argument.local_bytes = size;
    kernel->arguments[index] = argument;
    return;
  }
  require(size == parameter.bytes, CL_INVALID_ARG_SIZE);
  if (parameter.address_space != 0) {
    const bool is_image = parameter.access != "none";
    argument.memory = value != nullptr ? read_as<cl_mem>(given) : nullptr;
    Address address = 0;
    if (argument.memory != nullptr || is_image) {
      const _cl_mem& memory = valid(argument.memory);
      require(is_image == (memory.image.dimensions > 0), CL_INVALID_MEM_OBJECT);
      address = is_image ? address_of(&memory.image) : memory.range.first;
    }
    argument.bytes = Info::of(address).bytes;
  } else {
    require(value != nullptr, CL_INVALID_ARG_VALUE);
    argument.bytes.assign(given, size);
  }
  if (parameter.is_sampler) {
    const _cl_sampler& sampler = valid(read_as<cl_sampler>(given));
    argument.bytes =
        Info::of<Address>((sampler.is_normalized != CL_FALSE ? normalized_coordinates : 0) |
                          2 * (sampler.addressing - CL_ADDRESS_NONE) |
                          (sampler.filter == CL_FILTER_LINEAR ? linear_filter : 0))
            .bytes;
  }
  kernel->arguments[index] = argument;
}

std::size_t local_bytes_of(const _cl_kernel& kernel) {
  std::size_t bytes = kernel.code->local_bytes;
  for (const auto& argument : kernel.arguments)
    bytes += argument ? std::min(argument->local_bytes, largest_buffer) : 0;
  return bytes;
}

Info group_info(cl_kernel kernel, cl_device_id /*device*/, cl_kernel_work_group_info name) {
  valid(kernel);
  if (name == CL_KERNEL_WORK_GROUP_SIZE) return Info::of<std::size_t>(max_block_threads);
  if (name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE) return Info::of(kernel->code->required_group);
  if (name == CL_KERNEL_LOCAL_MEM_SIZE) return Info::of(local_bytes_of(*kernel));
  if (name == CL_KERNEL_PRIVATE_MEM_SIZE) return Info::of<cl_ulong>(0);
  require(name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, CL_INVALID_VALUE);
  return Info::of<std::size_t>(warp_size);
}

/// As a GPU's driver does: the largest group of up to 256 work-items that divides the range.
Triple choose_group(const Triple& range) {
  Triple group{};
  std::size_t room = 256;
  for (const int d : {0, 1, 2}) {
    group[d] = std::min(room, largest_group[d]);
    while (range[d] % group[d] != 0) --group[d];
    room /= group[d];
  }
  return group;
}

std::vector<Restriction> restrictions_of(const _cl_kernel& kernel) {
  constexpr const char* about_flags =
      "The flags of clCreateBuffer say what kernels may do, not what the host may.";
  std::vector<Restriction> all;
  for (const auto& argument : kernel.arguments) {
    if (argument->memory == nullptr) continue;
    const _cl_mem& memory = valid(argument->memory);
    if ((memory.flags & CL_MEM_READ_ONLY) != 0) {
      all.push_back({memory.range, true, Kind::OutOfBounds,
                     "a kernel writes a buffer that is CL_MEM_READ_ONLY", about_flags});
    }
    if ((memory.flags & CL_MEM_WRITE_ONLY) != 0) {
      all.push_back({memory.range, false, Kind::OutOfBounds,
                     "a kernel reads a buffer that is CL_MEM_WRITE_ONLY", about_flags});
    }
    for (const _cl_mem::Mapping& mapping : memory.mappings) {
      for (const bool may_read : {true, mapping.flags == CL_MAP_READ}) {
        all.push_back({{mapping.region.first, mapping.size[0]},
                       may_read,
                       Kind::Race,
                       "a kernel uses a buffer that the host has mapped",
                       "Unmap the buffer before the launch."});
      }
    }
  }
  return all;
}

struct alignas(slot_bytes) Slot {
  std::array<char, slot_bytes> bytes;
};

std::vector<Slot> lay_out_arguments(const _cl_kernel& kernel) {
  static std::map<std::pair<const Parameter*, std::size_t>, void*> local_arrays;
  std::vector<Slot> slots(kernel.code->argument_bytes / slot_bytes + 1);
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
    const Parameter& parameter = kernel.code->parameters[i];
    auto [bytes, memory, local_bytes] = *kernel.arguments[i];
    if (local_bytes > 0) {
      void* array = abi::shared_variable(&local_arrays[{&parameter, local_bytes}],
                                         parameter.name.c_str(), {local_bytes, 0, 0, false});
      device.arena.find(address_of(array))->label.site = site_here();
      bytes = Info::of(array).bytes;
    }
    if (memory != nullptr && !memory->is_named && memory->parent == nullptr)
      device.arena.find(memory->range.first)->label.name = parameter.name;
    std::memcpy(slots[parameter.offset / slot_bytes].bytes.data(), bytes.data(), bytes.size());
  }
  return slots;
}

/// NaN unless it is one number.
double number_in(const std::string& bytes, const std::string& type) {
  const auto read = [&](auto value) {
    std::memcpy(&value, bytes.data(), std::min(bytes.size(), sizeof value));
    return static_cast<double>(value);
  };
  if (type == "int") return read(cl_int());
  if (type == "long") return read(cl_long());
  if (type == "uint" || type == "ulong") return read(cl_ulong());
  if (type == "float") return read(cl_float());
  return type == "double" ? read(cl_double()) : std::nan("");
}

void launch(const _cl_kernel& kernel, const abi::LaunchShape& shape, const Running& start) {
  const std::vector<Slot> arguments = lay_out_arguments(kernel);
  running = start;
  running.has_restrict = std::ranges::any_of(
      kernel.code->parameters, [](const Parameter& each) { return each.is("restrict"); });
  device.constant_bytes = 0;  // the limit is for each program
  std::vector<const volatile void*> pointers;
  std::vector<double> numbers;
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
    const auto& given = *kernel.arguments[i];
    pointers.push_back(given.memory != nullptr ? pointer_to(given.memory->range.first) : nullptr);
    numbers.push_back(number_in(given.bytes, kernel.code->parameters[i].type_name));
  }
  abi::launch_kernel(
      shape, {kernel.code->name.c_str(), kernel.code, run_work_item, arguments.data(),
              kernel.code->argument_bytes, pointers.data(), pointers.size(), numbers.data()});
  std::map<std::string, std::uint64_t>& totals = device.section.other_totals;
  totals["most_groups"] = std::max(totals["most_groups"], device.launch.blocks());
  totals["busiest_item_accesses"] += running.busiest_accesses;
  totals["float_operations"] += running.float_operations;
  totals["double_operations"] += running.double_operations;
}

void enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                   const std::size_t* offset, const std::size_t* global, const std::size_t* local,
                   cl_uint count, const cl_event* list, cl_event* event) {
  require(valid(kernel).context == valid(queue).context, CL_INVALID_CONTEXT);
  require(std::ranges::count(kernel->arguments, false,
                             &std::optional<_cl_kernel::Argument>::has_value) == 0,
          CL_INVALID_KERNEL_ARGS);
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  const auto padded = [&](const std::size_t* given, std::size_t rest) {
    Triple values = {rest, rest, rest};
    if (given != nullptr) std::copy_n(given, dimensions, values.begin());
    return values;
  };
  const Triple range = padded(global, 1);
  require(global != nullptr && std::ranges::min(range) > 0 && std::ranges::max(range) <= INT32_MAX,
          CL_INVALID_GLOBAL_WORK_SIZE);
  const Triple group = local != nullptr ? padded(local, 1) : choose_group(range);
  const Triple& required = kernel->code->required_group;
  for (const int d : {0, 1, 2}) {
    require(group[d] > 0 && range[d] % group[d] == 0, CL_INVALID_WORK_GROUP_SIZE);
    require(group[d] <= largest_group[d], CL_INVALID_WORK_ITEM_SIZE);
  }
  require(group[0] * group[1] * group[2] <= max_block_threads &&
              (required[0] == 0 || (local != nullptr && group == required)),
          CL_INVALID_WORK_GROUP_SIZE);
  require(local_bytes_of(*kernel) <= local_memory_bytes, CL_OUT_OF_RESOURCES);

  const dim3 grid(range[0] / group[0], range[1] / group[1], range[2] / group[2]);
  const Running start{kernel->built, kernel->code, dimensions, padded(offset, 0),
                      restrictions_of(*kernel)};
  if (std::max(grid.y, grid.z) > UINT16_MAX)
    abi::unsupported("more than 65,535 work-groups in dimension 1 or 2");
  const dim3 block(group[0], group[1], group[2]);
  const Command command{queue, CL_COMMAND_NDRANGE_KERNEL, count, list, event};
  enqueue(command, [=, as_set = *kernel](Stream& stream) {
    launch(as_set, {grid, block, 0, reinterpret_cast<cudaStream_t>(&stream)}, start);
  });
}

void enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* list,
                  cl_event* event) {
  constexpr std::size_t one = 1;
  enqueue_range(queue, kernel, 1, nullptr, &one, &one, count, list, event);
}

}  // namespace

void add_launch_calls(cl_icd_dispatch& table) {
  table.clSetKernelArg = api<set_argument>;
  table.clGetKernelWorkGroupInfo = api<group_info>;
  table.clEnqueueNDRangeKernel = api<enqueue_range>;
  table.clEnqueueTask = api<enqueue_task>;
}

}  // namespace sim::opencl
