// Buffers, images and samplers.
#include <algorithm>
#include <bit>

#include "driver/objects.hpp"

namespace sim::opencl {
namespace {

constexpr cl_mem_flags kernel_rights = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;

cl_mem allocate(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host) {
  valid(context);
  const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
  require(std::popcount(flags & kernel_rights) <= 1 &&
              !(uses_host && (flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0),
          CL_INVALID_VALUE);
  require(bytes > 0 && bytes <= largest_buffer, CL_INVALID_BUFFER_SIZE);
  require((host != nullptr) == (uses_host || (flags & CL_MEM_COPY_HOST_PTR) != 0),
          CL_INVALID_HOST_PTR);
  const Allocation* allocation =
      device.arena.allocate(Space::Global, Origin::OpenCL, bytes, {"", site_here()});
  require(allocation != nullptr, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  cl_mem memory = create<_cl_mem>(context);
  memory->flags = flags;
  memory->range = {allocation->base, bytes};
  if (uses_host) memory->host.first = address_of(host);
  return memory;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host) {
  cl_mem buffer = allocate(context, flags, bytes, host);
  if (host != nullptr) copy_region({buffer->range.first}, {address_of(host)}, {bytes, 1, 1});
  return buffer;
}

cl_mem view_of(cl_mem whole, cl_mem_flags flags, std::size_t offset, std::size_t bytes) {
  require(offset <= valid(whole).range.size && bytes <= whole->range.size - offset,
          CL_INVALID_VALUE);
  // A part has no right that the whole lacks.
  require((whole->flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) == 0 ||
              (flags & kernel_rights & ~whole->flags) == 0,
          CL_INVALID_VALUE);
  cl_mem part = create<_cl_mem>(whole->context);
  part->flags =
      (flags & kernel_rights) != 0 ? flags | (whole->flags & ~kernel_rights) : flags | whole->flags;
  part->range = {whole->range.first + offset, bytes};
  part->parent = whole;
  retain(whole);
  if (whole->host.first != 0) part->host.first = whole->host.first + offset;
  return part;
}

cl_mem create_sub_buffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* description) {
  require(valid(whole).parent == nullptr, CL_INVALID_MEM_OBJECT);
  require(type == CL_BUFFER_CREATE_TYPE_REGION && description != nullptr, CL_INVALID_VALUE);
  const auto& region = *static_cast<const cl_buffer_region*>(description);
  require(region.size > 0, CL_INVALID_BUFFER_SIZE);
  require(region.origin % buffer_alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  return view_of(whole, flags, region.origin, region.size);
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* shape, void* host) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  require(shape != nullptr, CL_INVALID_IMAGE_DESCRIPTOR);
  const cl_mem_object_type type = shape->image_type;
  Image image{*format, pixel_bytes(*format), 1, false, {shape->image_width, 1, 1}};
  require(image.pixel_bytes != 0, CL_IMAGE_FORMAT_NOT_SUPPORTED);
  if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
      type == CL_MEM_OBJECT_IMAGE3D)
    image.size[image.dimensions++] = shape->image_height;
  if (type == CL_MEM_OBJECT_IMAGE3D) image.size[image.dimensions++] = shape->image_depth;
  image.is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  if (image.is_array) image.size[image.dimensions] = shape->image_array_size;
  require(std::ranges::min(image.size) > 0 && std::ranges::max(image.size) <= 1 << 16,
          CL_INVALID_IMAGE_SIZE);

  const Triple size = {image.size[0] * image.pixel_bytes, image.size[1], image.size[2]};
  const std::size_t bytes = size[0] * size[1] * size[2];
  cl_mem memory = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? view_of(shape->buffer, flags, 0, bytes)
                                                       : allocate(context, flags, bytes, host);
  image.pixels = memory->range.first;
  memory->type = type;
  memory->image = image;
  if (host == nullptr) return memory;
  const std::size_t row =
      std::max({size[0], shape->image_row_pitch,
                type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? shape->image_slice_pitch : 0});
  const Region given{address_of(host), row, std::max(shape->image_slice_pitch, row * size[1])};
  copy_region({image.pixels, size[0], size[0] * size[1]}, given, size);
  if (memory->host.first != 0) memory->host = given;
  return memory;
}

cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       std::size_t width, std::size_t height, std::size_t depth,
                       std::size_t row_pitch, std::size_t slice_pitch, void* host) {
  cl_image_desc shape{};
  shape.image_type = depth == 0 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
  shape.image_width = width;
  shape.image_height = height;
  shape.image_depth = depth;
  shape.image_row_pitch = row_pitch;
  shape.image_slice_pitch = slice_pitch;
  return create_image(context, flags, format, &shape, host);
}

cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       std::size_t width, std::size_t height, std::size_t row_pitch, void* host) {
  return create_image_3d(context, flags, format, width, height, 0, row_pitch, 0, host);
}

void release_memory(cl_mem memory) {
  if (--valid(memory).references > 0) return;
  all_objects<_cl_mem>().erase(memory);
  after_pending_commands([memory, site = site_here()] {
    for (const auto& destructor : memory->destructors) destructor();
    memory->mirror = std::vector<char>();
    if (memory->parent == nullptr)
      return device.arena.free(*device.arena.find(memory->range.first), site);
    api<release_memory>(memory->parent);
  });
}

void add_destructor(cl_mem memory, void(CL_CALLBACK* callback)(cl_mem, void*), void* data) {
  require(callback != nullptr, CL_INVALID_VALUE);
  valid(memory).destructors.emplace_front([=] { callback(memory, data); });
}

void list_formats(cl_context /*context*/, cl_mem_flags /*flags*/, cl_mem_object_type /*type*/,
                  cl_uint room, cl_image_format* formats, cl_uint* count) {
  const std::vector<cl_image_format> all = image_formats();
  if (formats != nullptr)
    std::copy_n(all.begin(), std::min<std::size_t>(room, all.size()), formats);
  if (count != nullptr) *count = all.size();
}

Info memory_info(cl_mem memory, cl_mem_info name) {
  valid(memory);
  if (name == CL_MEM_TYPE) return Info::of(memory->type);
  if (name == CL_MEM_FLAGS) return Info::of(memory->flags);
  if (name == CL_MEM_SIZE) return Info::of(memory->range.size);
  if (name == CL_MEM_HOST_PTR) return Info::of(memory->host.first);
  if (name == CL_MEM_MAP_COUNT) return Info::of<cl_uint>(memory->mappings.size());
  if (name == CL_MEM_REFERENCE_COUNT) return Info::of(memory->references);
  if (name == CL_MEM_CONTEXT) return Info::of(memory->context);
  if (name == CL_MEM_ASSOCIATED_MEMOBJECT) return Info::of(memory->parent);
  require(name == CL_MEM_OFFSET, CL_INVALID_VALUE);
  return Info::of(memory->parent != nullptr ? memory->range.first - memory->parent->range.first
                                            : 0);
}

Info image_info(cl_mem memory, cl_image_info name) {
  const Image& image = valid(memory).image;
  require(image.dimensions > 0, CL_INVALID_MEM_OBJECT);
  const std::size_t row = image.size[0] * image.pixel_bytes;
  if (name == CL_IMAGE_FORMAT) return Info::of(image.format);
  if (name == CL_IMAGE_ELEMENT_SIZE) return Info::of(image.pixel_bytes);
  if (name == CL_IMAGE_ROW_PITCH) return Info::of(row);
  if (name == CL_IMAGE_SLICE_PITCH) {
    const bool has_slices = image.is_array || image.dimensions == 3;
    return Info::of(!has_slices ? 0 : image.dimensions == 1 ? row : row * image.size[1]);
  }
  if (name == CL_IMAGE_ARRAY_SIZE)
    return Info::of(image.is_array ? image.size[image.dimensions] : 0);
  if (name == CL_IMAGE_BUFFER) return Info::of(memory->parent);
  if (name == CL_IMAGE_NUM_MIP_LEVELS || name == CL_IMAGE_NUM_SAMPLES) return Info::of<cl_uint>(0);
  const cl_uint d = name - CL_IMAGE_WIDTH;  // and then the height and the depth
  require(d < 3, CL_INVALID_VALUE);
  return Info::of(d < image.dimensions ? image.size[d] : 0);
}

cl_sampler create_sampler(cl_context context, cl_bool is_normalized, cl_addressing_mode addressing,
                          cl_filter_mode filter) {
  require(addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT &&
              (filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR),
          CL_INVALID_VALUE);
  cl_sampler sampler = create<_cl_sampler>(&valid(context));
  sampler->is_normalized = is_normalized;
  sampler->addressing = addressing;
  sampler->filter = filter;
  return sampler;
}

Info sampler_info(cl_sampler sampler, cl_sampler_info name) {
  valid(sampler);
  if (name == CL_SAMPLER_CONTEXT) return Info::of(sampler->context);
  if (name == CL_SAMPLER_NORMALIZED_COORDS) return Info::of(sampler->is_normalized);
  if (name == CL_SAMPLER_ADDRESSING_MODE) return Info::of(sampler->addressing);
  if (name == CL_SAMPLER_FILTER_MODE) return Info::of(sampler->filter);
  require(name == CL_SAMPLER_REFERENCE_COUNT, CL_INVALID_VALUE);
  return Info::of(sampler->references);
}

}  // namespace

void add_memory_calls(cl_icd_dispatch& table) {
  table.clCreateBuffer = api<create_buffer>;
  table.clCreateSubBuffer = api<create_sub_buffer>;
  table.clCreateImage = api<create_image>;
  table.clCreateImage2D = api<create_image_2d>;
  table.clCreateImage3D = api<create_image_3d>;
  table.clRetainMemObject = api<retain<_cl_mem>>;
  table.clReleaseMemObject = api<release_memory>;
  table.clSetMemObjectDestructorCallback = api<add_destructor>;
  table.clGetSupportedImageFormats = api<list_formats>;
  table.clGetMemObjectInfo = api<memory_info>;
  table.clGetImageInfo = api<image_info>;
  table.clCreateSampler = api<create_sampler>;
  table.clRetainSampler = api<retain<_cl_sampler>>;
  table.clReleaseSampler = api<release<_cl_sampler>>;
  table.clGetSamplerInfo = api<sampler_info>;
}

}  // namespace sim::opencl
