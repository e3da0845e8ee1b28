// The commands that copy, fill and map. Each is a copy of rows of bytes.
#include <algorithm>
#include <bit>
#include <cstring>

#include "api/stream_accesses.hpp"
#include "driver/objects.hpp"
#include "hooks/host_access.hpp"
#include "kernels/builtins.hpp"

namespace sim::opencl {
namespace {

using Size = std::size_t;
#define WAIT_LIST cl_uint count, const cl_event *list, cl_event *event

Triple triple(const Size* values) {
  require(values != nullptr, CL_INVALID_VALUE);
  return {values[0], values[1], values[2]};
}

/// A pitch of 0 means that there are no gaps.
Region region_at(Address base, const Triple& origin, const Triple& size, Size row = 0,
                 Size slice = 0) {
  require(base != 0 && std::ranges::min(size) > 0, CL_INVALID_VALUE);
  if (row == 0) row = size[0];
  if (slice == 0) slice = row * size[1];
  require(row >= size[0] && slice >= row * size[1], CL_INVALID_VALUE);
  return {base + origin[0] + origin[1] * row + origin[2] * slice, row, slice};
}

Region in_memory(cl_command_queue queue, cl_mem memory, const Triple& origin, const Triple& size,
                 Size row = 0, Size slice = 0) {
  require(valid(memory).context == valid(queue).context, CL_INVALID_CONTEXT);
  require(std::max(std::ranges::max(origin), std::ranges::max(size)) <= largest_buffer,
          CL_INVALID_VALUE);
  const Region region = region_at(memory->range.first, origin, size, row, slice);
  require(memory->range.contains(region.first + size[0] - 1 + (size[1] - 1) * region.row_pitch +
                                 (size[2] - 1) * region.slice_pitch),
          CL_INVALID_VALUE);
  return region;
}

Region in_buffer(cl_command_queue queue, cl_mem buffer, Size offset, Size bytes) {
  return in_memory(queue, buffer, {offset, 0, 0}, {bytes, 1, 1});
}

/// From pixels, rows and slices to bytes, rows and slices.
Triple in_bytes(cl_mem image, const Size* pixels) {
  require(valid(image).image.dimensions > 0, CL_INVALID_MEM_OBJECT);
  Triple size = triple(pixels);
  size[0] *= image->image.pixel_bytes;
  return size;
}

Region in_image(cl_command_queue queue, cl_mem image, const Size* origin, const Size* size) {
  const Triple whole = in_bytes(image, valid(image).image.size.data());
  for (const int d : {0, 1, 2})
    require(triple(origin)[d] + triple(size)[d] <= image->image.size[d], CL_INVALID_VALUE);
  return in_memory(queue, image, in_bytes(image, origin), in_bytes(image, size), whole[0],
                   whole[0] * whole[1]);
}

void run_copy(Stream& stream, const char* name, const Region& to, const Region& from,
              const Triple& size) {
  device.timeline.begin_operation(stream, name, site_here());
  copy_region(to, from, size);
  device.timeline.end_operation(size[0] * size[1] * size[2]);
}

void enqueue_copy(const Command& command, const Region& to, const Region& from,
                  const Triple& size) {
  const char* name = !device.arena.contains(to.first)     ? "the copy to the host"
                     : !device.arena.contains(from.first) ? "the copy from the host"
                                                          : "the copy";
  enqueue(command, [=](Stream& stream) { run_copy(stream, name, to, from, size); });
}

void allow_host(cl_mem memory, bool reads, bool writes) {
  const cl_mem_flags forbidding = (reads || writes ? CL_MEM_HOST_NO_ACCESS : 0) |
                                  (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                  (writes ? CL_MEM_HOST_READ_ONLY : 0);
  require((valid(memory).flags & forbidding) == 0, CL_INVALID_OPERATION);
}

/// For a read or a write, which differ in whether the host's side is const.
template <class Host>
void enqueue_with_host(const Command& command, cl_mem memory, const Region& on_device,
                       const Region& on_host, const Triple& size) {
  constexpr bool writes = std::is_const_v<Host>;
  allow_host(memory, !writes, writes);
  enqueue_copy(command, writes ? on_device : on_host, writes ? on_host : on_device, size);
}

template <cl_command_type Type, class Host>
void move_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, Size offset, Size bytes,
                 Host* host, WAIT_LIST) {
  enqueue_with_host<Host>({queue, Type, count, list, event, blocks}, buffer,
                          in_buffer(queue, buffer, offset, bytes),
                          region_at(address_of(host), {}, {bytes, 1, 1}), {bytes, 1, 1});
}

template <cl_command_type Type, class Host>
void move_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const Size* origin,
                    const Size* host_origin, const Size* size, Size row, Size slice, Size host_row,
                    Size host_slice, Host* host, WAIT_LIST) {
  enqueue_with_host<Host>(
      {queue, Type, count, list, event, blocks}, buffer,
      in_memory(queue, buffer, triple(origin), triple(size), row, slice),
      region_at(address_of(host), triple(host_origin), triple(size), host_row, host_slice),
      triple(size));
}

template <cl_command_type Type, class Host>
void move_image(cl_command_queue queue, cl_mem image, cl_bool blocks, const Size* origin,
                const Size* size, Size row, Size slice, Host* host, WAIT_LIST) {
  if (valid(image).type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    row = std::max(row, std::exchange(slice, 0));
  enqueue_with_host<Host>(
      {queue, Type, count, list, event, blocks}, image, in_image(queue, image, origin, size),
      region_at(address_of(host), {}, in_bytes(image, size), row, slice), in_bytes(image, size));
}

void copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, Size from_offset, Size to_offset,
                 Size bytes, WAIT_LIST) {
  const Region source = in_buffer(queue, from, from_offset, bytes);
  const Region target = in_buffer(queue, to, to_offset, bytes);
  require(source.first + bytes <= target.first || target.first + bytes <= source.first,
          CL_MEM_COPY_OVERLAP);
  enqueue_copy({queue, CL_COMMAND_COPY_BUFFER, count, list, event}, target, source, {bytes, 1, 1});
}

void copy_rectangle(cl_command_queue queue, cl_mem from, cl_mem to, const Size* from_origin,
                    const Size* to_origin, const Size* size, Size from_row, Size from_slice,
                    Size to_row, Size to_slice, WAIT_LIST) {
  enqueue_copy({queue, CL_COMMAND_COPY_BUFFER_RECT, count, list, event},
               in_memory(queue, to, triple(to_origin), triple(size), to_row, to_slice),
               in_memory(queue, from, triple(from_origin), triple(size), from_row, from_slice),
               triple(size));
}

void copy_image(cl_command_queue queue, cl_mem from, cl_mem to, const Size* from_origin,
                const Size* to_origin, const Size* size, WAIT_LIST) {
  require(
      std::memcmp(&valid(from).image.format, &valid(to).image.format, sizeof(cl_image_format)) == 0,
      CL_IMAGE_FORMAT_MISMATCH);
  enqueue_copy({queue, CL_COMMAND_COPY_IMAGE, count, list, event},
               in_image(queue, to, to_origin, size), in_image(queue, from, from_origin, size),
               in_bytes(to, size));
}

void image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const Size* origin,
                     const Size* size, Size offset, WAIT_LIST) {
  enqueue_copy({queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, count, list, event},
               in_memory(queue, buffer, {offset, 0, 0}, in_bytes(image, size)),
               in_image(queue, image, origin, size), in_bytes(image, size));
}

void buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, Size offset,
                     const Size* origin, const Size* size, WAIT_LIST) {
  enqueue_copy({queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, count, list, event},
               in_image(queue, image, origin, size),
               in_memory(queue, buffer, {offset, 0, 0}, in_bytes(image, size)),
               in_bytes(image, size));
}

void enqueue_fill(const Command& command, const Region& to, std::string_view pattern,
                  const Triple& size) {
  std::string row;
  while (row.size() < size[0]) row += pattern;
  enqueue(command, [=](Stream& stream) {
    run_copy(stream, "the fill", to, {address_of(row.data())}, size);
  });
}

void fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern, Size pattern_bytes,
                 Size offset, Size bytes, WAIT_LIST) {
  require(pattern != nullptr && std::has_single_bit(pattern_bytes) && pattern_bytes <= slot_bytes &&
              (offset | bytes) % pattern_bytes == 0,
          CL_INVALID_VALUE);
  enqueue_fill({queue, CL_COMMAND_FILL_BUFFER, count, list, event},
               in_buffer(queue, buffer, offset, bytes),
               {static_cast<const char*>(pattern), pattern_bytes}, {bytes, 1, 1});
}

void fill_image(cl_command_queue queue, cl_mem image, const void* given, const Size* origin,
                const Size* size, WAIT_LIST) {
  const Region region = in_image(queue, image, origin, size);
  require(given != nullptr, CL_INVALID_VALUE);
  const cl_image_format& format = image->image.format;
  const bool is_unsigned = format.image_channel_data_type >= CL_UNSIGNED_INT8;
  Colour colour{};
  for (Size part = 0; part < colour.size(); ++part) {
    const char* value = static_cast<const char*>(given) + 4 * part;
    colour[part] = !has_whole_numbers(format) ? double{read_as<float>(value)}
                   : is_unsigned              ? read_as<cl_uint>(value)
                                              : static_cast<double>(read_as<cl_int>(value));
  }
  std::string pixel(image->image.pixel_bytes, '\0');
  write_pixel(format, colour, pixel.data());
  enqueue_fill({queue, CL_COMMAND_FILL_IMAGE, count, list, event}, region, pixel,
               in_bytes(image, size));
}

// As with a GPU that has memory of its own, the host gets a copy. `origin` is in bytes.
Region enqueue_map(const Command& command, cl_mem memory, cl_map_flags flags, const Region& region,
                   const Triple& origin, const Triple& size) {
  allow_host(memory, (flags & CL_MAP_READ) != 0, flags != CL_MAP_READ);
  Region whole = memory->host;
  if (whole.first == 0) {
    memory->mirror.resize(memory->range.size + buffer_alignment);
    whole = {(address_of(memory->mirror.data()) | (buffer_alignment - 1)) + 1, region.row_pitch,
             region.slice_pitch};
  }
  const Region host = region_at(whole.first, origin, size, whole.row_pitch, whole.slice_pitch);
  enqueue_copy(command, host, region, size);
  memory->mappings.push_back({host, region, size, flags});
  return host;
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 Size offset, Size bytes, WAIT_LIST) {
  return pointer_to(enqueue_map({queue, CL_COMMAND_MAP_BUFFER, count, list, event, blocks}, buffer,
                                flags, in_buffer(queue, buffer, offset, bytes), {offset, 0, 0},
                                {bytes, 1, 1})
                        .first);
}

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                const Size* origin, const Size* size, Size* row, Size* slice, WAIT_LIST) {
  require(row != nullptr, CL_INVALID_VALUE);
  const Region host = enqueue_map({queue, CL_COMMAND_MAP_IMAGE, count, list, event, blocks}, image,
                                  flags, in_image(queue, image, origin, size),
                                  in_bytes(image, origin), in_bytes(image, size));
  *row = host.row_pitch;
  if (slice != nullptr)
    *slice = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? *row : host.slice_pitch;
  return pointer_to(host.first);
}

void unmap(cl_command_queue queue, cl_mem memory, void* host, WAIT_LIST) {
  const auto found = std::ranges::find(valid(memory).mappings, address_of(host),
                                       [](const auto& each) { return each.host.first; });
  require(found != memory->mappings.end(), CL_INVALID_VALUE);
  const Command command{queue, CL_COMMAND_UNMAP_MEM_OBJECT, count, list, event};
  enqueue(command, [mapping = *found](Stream& stream) {
    if (mapping.flags != CL_MAP_READ)
      run_copy(stream, "the unmapping", mapping.region, mapping.host, mapping.size);
  });
  memory->mappings.erase(found);
}

void migrate(cl_command_queue queue, cl_uint /*objects*/, const cl_mem* /*memory*/,
             cl_mem_migration_flags /*flags*/, WAIT_LIST) {
  enqueue({queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, count, list, event}, [](Stream&) {});
}

}  // namespace

void copy_region(const Region& to, const Region& from, const Triple& size) {
  Allocation* source = device.arena.find(from.first);
  Allocation* target = device.arena.find(to.first);
  const auto observe = [&](Allocation* allocation, Address row, Access access) {
    if (allocation == nullptr) return;
    device.arena.open(*allocation);
    if (const Operation* command = device.timeline.running())
      observe_in_stream({*allocation, allocation->offset_of(row), size[0], command->site}, access,
                        Ends::Later);
  };
  for (Size row = 0; row < size[1] * size[2]; ++row) {
    const auto start = [&](const Region& region) {
      return region.first + row % size[1] * region.row_pitch + row / size[1] * region.slice_pitch;
    };
    observe(source, start(from), Access::Read);
    observe(target, start(to), Access::Write);
    std::memmove(pointer_to(start(to)), pointer_to(start(from)), size[0]);
    if (target == nullptr) continue;
    copy_written_state(*target, target->offset_of(start(to)), source,
                       source != nullptr ? source->offset_of(start(from)) : 0, size[0]);
  }
}

void add_transfer_calls(cl_icd_dispatch& table) {
  table.clEnqueueReadBuffer = api<move_buffer<CL_COMMAND_READ_BUFFER, void>>;
  table.clEnqueueWriteBuffer = api<move_buffer<CL_COMMAND_WRITE_BUFFER, const void>>;
  table.clEnqueueReadBufferRect = api<move_rectangle<CL_COMMAND_READ_BUFFER_RECT, void>>;
  table.clEnqueueWriteBufferRect = api<move_rectangle<CL_COMMAND_WRITE_BUFFER_RECT, const void>>;
  table.clEnqueueReadImage = api<move_image<CL_COMMAND_READ_IMAGE, void>>;
  table.clEnqueueWriteImage = api<move_image<CL_COMMAND_WRITE_IMAGE, const void>>;
  table.clEnqueueCopyBuffer = api<copy_buffer>;
  table.clEnqueueCopyBufferRect = api<copy_rectangle>;
  table.clEnqueueCopyImage = api<copy_image>;
  table.clEnqueueCopyImageToBuffer = api<image_to_buffer>;
  table.clEnqueueCopyBufferToImage = api<buffer_to_image>;
  table.clEnqueueFillBuffer = api<fill_buffer>;
  table.clEnqueueFillImage = api<fill_image>;
  table.clEnqueueMapBuffer = api<map_buffer>;
  table.clEnqueueMapImage = api<map_image>;
  table.clEnqueueUnmapMemObject = api<unmap>;
  table.clEnqueueMigrateMemObjects = api<migrate>;
}

}  // namespace sim::opencl
