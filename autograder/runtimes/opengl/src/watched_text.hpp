// Adding code to a shader that counts its work, stops its loops if they do not end, and fills its
// unset variables, and the texels that it fetches outside a texture, with garbage.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace harness::opengl {

/// The most rounds of all its loops together that a shader may make. Invocations run in step, so
/// each loop counts with the invocation that spent the most rounds in it.
inline constexpr std::uint32_t most_iterations = 60'000;

/// The loops of all shaders take the slots of `most_rounds` in turn.
inline constexpr std::size_t loop_slots = 1024;

/// The storage buffer that the added code writes to.
struct ShaderCounts {
  std::uint32_t two = 2;  // a loop bound that no compiler can see through
  std::uint32_t invocations = 0;
  std::uint32_t iterations = 0;
  std::uint32_t reads = 0;
  std::uint32_t busiest_iterations = 0;
  std::uint32_t busiest_reads = 0;
  std::uint32_t stopped_shader = 0;  // whose loops were stopped, or 0
  std::uint32_t stopped_line = 0;    // of the loop that had run longest, in that shader's text
  std::uint32_t outside_shader = 0;  // which fetched a texel outside a texture, or 0
  std::uint32_t outside_line = 0;
  std::array<std::uint32_t, loop_slots> most_rounds{};
};

struct WatchedShader {
  unsigned name;
  int binding;  // of the ShaderCounts
  bool counts_invocations;
};

/// The text must compile. Nothing comes of one without a #version or a main().
std::optional<std::string> add_watch(const std::string& text, const WatchedShader& shader);

}  // namespace harness::opengl
