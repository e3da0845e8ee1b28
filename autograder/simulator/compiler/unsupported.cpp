#include "unsupported.hpp"

#include <array>
#include <utility>

namespace simcc {
namespace {

// How a name starts, and the feature that it belongs to.
constexpr auto prefixes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"cudaTexture", "textures"},
    {"cudaBindTexture", "textures"},
    {"cudaCreateTexture", "textures"},
    {"cudaResourceDesc", "textures"},
    {"cudaReadMode", "textures"},
    {"tex1D", "textures"},
    {"tex2D", "textures"},
    {"tex3D", "textures"},
    {"cudaSurface", "surfaces"},
    {"surf2D", "surfaces"},
    {"cudaArray", "CUDA arrays"},
    {"cudaMallocArray", "CUDA arrays"},
    {"cudaChannelFormat", "CUDA arrays"},
    {"cudaMalloc3D", "3D allocations"},
    {"cudaPitchedPtr", "3D allocations"},
    {"cudaMemcpy3D", "3D copies"},
    {"cudaGraphics", "graphics interoperation"},
    {"cudaGraph", "graphs"},
    {"cudaStreamBeginCapture", "graphs"},
    {"cudaIpc", "memory shared between processes"},
    {"__cluster_dims__", "clusters"},
    {"this_cluster", "clusters"},
    {"cluster_group", "clusters"},
    {"memcpy_async_tx", "bulk copies"},
    {"barrier_arrive_tx", "bulk copies"},
    {"barrier_expect_tx", "bulk copies"},
    {"cp_async_bulk", "bulk copies"},
    {"CUdevice", "the driver API"},
    {"CUresult", "the driver API"},
    {"cuInit", "the driver API"},
});

std::optional<Unsupported> find_name(const Tokens& tokens) {
  for (int i = 0; i < tokens.size(); ++i) {
    const SourceFile& file = tokens.files()[tokens[i].file];
    if (file.system || !tokens[i].is_word()) continue;
    if (tokens.match(i, {"experimental", "::", "precision"}))
      return Unsupported{"WMMA on elements of fewer than 8 bits", file.name(), tokens[i].line};
    for (const auto& [prefix, feature] : prefixes) {
      if (tokens[i].text.starts_with(prefix)) {
        return Unsupported{std::string(feature), file.name(), tokens[i].line};
      }
    }
  }
  return std::nullopt;
}

std::optional<Unsupported> find_header(const Tokens& tokens) {
  for (const SourceFile& file : tokens.files()) {
    if (!file.system || file.includer < 0 || tokens.files()[file.includer].system) continue;
    const std::string name = file.name();
    for (const std::string_view folder : {"/unsupported_headers/", "/include/cub/", "/cccl/cu"}) {
      if (name.find(folder) == std::string::npos) continue;
      return Unsupported{"the header " + name.substr(name.rfind('/') + 1),
                         tokens.files()[file.includer].name(), file.included_at};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unsupported> find_unsupported(const Tokens& tokens) {
  const std::optional<Unsupported> name = find_name(tokens);
  return name ? name : find_header(tokens);
}

}  // namespace simcc
