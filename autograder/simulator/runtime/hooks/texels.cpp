#include "hooks/texels.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "hooks/device_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Geometry;

const View& use_view(unsigned long long handle, bool surface) {
  const Thread& thread = device_thread(surface ? "a surface function" : "a texture fetch");
  const View* view = device.images.find_view(handle, surface);
  if (view != nullptr && view->destroyed_at == no_site) return *view;
  Finding finding{
      view != nullptr ? Kind::UseAfterFree : Kind::InvalidLaunch,
      fmt::format("a kernel uses a {} object {}", surface ? "surface" : "texture",
                  view != nullptr ? "after it was destroyed" : "that was never created"),
      "Create it before the launch, and destroy it when the last kernel that uses it has ended.",
      {{site_here(), device.launch.describe(thread) + " uses it"}}};
  if (view != nullptr) finding.places.push_back({view->destroyed_at, "destroyed here"});
  fail_thread(std::move(finding), cudaErrorIllegalAddress);
}

void report_stale_texel(const CheckedAccess& checked, Record write) {
  if (!first_time(Kind::Race, checked.site, write.site())) return;
  const Allocation& allocation = checked.allocation;
  Finding finding{Kind::Race,
                  fmt::format("race on {}, {}", allocation.describe(),
                              allocation.describe_element(checked.offset, checked.size)),
                  "The texture cache does not see what the same launch writes, even after a "
                  "barrier. Write to a separate array, or fetch it in a later launch.",
                  {{write.site(), "this launch writes it"},
                   {checked.site, device.launch.describe(*current) + " fetches it"}}};
  finding.allocation = allocation.serial;
  report(std::move(finding));
}

/// The checked address, or 0 for an access that the boundary mode drops.
Address access_surface(cudaSurfaceObject_t handle, std::array<long, 3> at, long bytes,
                       cudaSurfaceBoundaryMode mode, Access access, Address caller) {
  const Image& image = use_view(handle, true).image;
  const auto fail = [&](Kind kind, cudaError_t error) {
    fail_thread(
        {kind,
         fmt::format("a surface of {} bytes x {} rows x {} slices has no {}-byte element at "
                     "({},{},{})",
                     image.pitch, image.rows(), image.slices(), bytes, at[0], at[1], at[2]),
         "A surface's x is in bytes, so multiply it by the size of an element. Check the "
         "coordinates, or choose a boundary mode.",
         {{site_here(), device.launch.describe(*current) + " uses it"}}},
        error);
  };
  if (at[0] % bytes != 0) fail(Kind::Misaligned, cudaErrorMisalignedAddress);
  const std::array<std::size_t, 3> ends = {image.pitch / bytes * bytes, image.rows(),
                                           image.slices()};
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    if (static_cast<std::size_t>(at[axis]) < ends[axis]) continue;
    if (mode == cudaBoundaryModeZero) return 0;
    if (mode == cudaBoundaryModeTrap) fail(Kind::OutOfBounds, cudaErrorIllegalAddress);
    at[axis] = at[axis] < 0 ? 0 : static_cast<long>(ends[axis]) - (axis == 0 ? bytes : 1);
  }
  const Address address = image.at(at[0], at[1], at[2]);
  device_access({address, static_cast<std::size_t>(bytes), access}, caller);
  return address;
}

}  // namespace

const View& use_texture(cudaTextureObject_t handle, Geometry geometry) {
  static constexpr std::array fetches = {
      "tex1Dfetch",   "tex1D",        "tex2D",      "tex3D",
      "tex1DLayered", "tex2DLayered", "texCubemap", "texCubemapLayered"};
  const auto is_flat = [](Geometry each) {
    return each == Geometry::Line || each == Geometry::Plane;
  };
  const View& view = use_view(handle, false);
  if (view.geometry == geometry || (is_flat(view.geometry) && is_flat(geometry))) return view;
  fail_thread({Kind::InvalidLaunch,
               fmt::format("{} is given a texture that only {} can read",
                           fetches.at(static_cast<int>(geometry)),
                           fetches.at(static_cast<int>(view.geometry))),
               "A GPU gives zeros and no error. tex1Dfetch is for linear memory, and the other "
               "functions must match the dimensions of the array.",
               {{site_here(), device.launch.describe(*current) + " calls it"},
                {view.created_at, "the texture is created here"}}},
              cudaErrorLaunchFailure);
}

void observe_texel(Address address, std::size_t bytes, Address caller, std::size_t corner) {
  const RawAccess raw{address, bytes, Access::Read};
  if (Allocation* allocation = check_address(raw); device.launch.observers.checks) {
    const CheckedAccess checked{*allocation, allocation->offset_of(address), bytes,
                                site_at(caller)};
    const History& history = allocation->history;
    if (history.last_write >= device.launch.first_tick && history.writes.latest) {
      const Record write = history.writes.latest[checked.offset >> history.shift];
      if (write.tick() >= device.launch.first_tick) report_stale_texel(checked, write);
    }
    if (corner > 0) check_is_set(checked, bytes);
  }
  if (device.launch.observers.any) device_access(raw, caller, corner);
}

}  // namespace sim

namespace gpulab_sim::abi {

Texel read_surface(cudaSurfaceObject_t surface, int x, int y, int z, int bytes,
                   cudaSurfaceBoundaryMode mode) noexcept {
  using namespace sim;
  Texel value = 0;
  if (const Address from =
          access_surface(surface, {x, y, z}, bytes, mode, Access::Read, SIM_CALLER))
    std::memcpy(&value, pointer_to(from), bytes);
  return value;
}

void write_surface(cudaSurfaceObject_t surface, int x, int y, int z, int bytes,
                   cudaSurfaceBoundaryMode mode, Texel value) noexcept {
  using namespace sim;
  if (const Address to = access_surface(surface, {x, y, z}, bytes, mode, Access::Write, SIM_CALLER))
    std::memcpy(pointer_to(to), &value, bytes);
}

}  // namespace gpulab_sim::abi
