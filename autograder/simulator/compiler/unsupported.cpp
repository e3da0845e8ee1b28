#include "unsupported.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <vector>

namespace simcc {
namespace {

/// A name that starts like one of these, and that the compiler cannot find, is taken for CUDA's.
/// So a family may be partly modelled. tests/toolkit_test.cpp checks that none is left out.
struct Family {
  std::string_view feature;
  std::string_view starts;
  std::string_view header = {};  // without it, the fault is a missing #include
};
constexpr auto families = std::to_array<Family>({
    {"graphics interoperation",
     "cudaGraphics cudaGL cudaEgl cudaEGL cudaExternal cudaNvSci cudaImportExternal "
     "cudaDestroyExternal cudaSignalExternal cudaWaitExternal cudaDeviceGetNvSci"},
    {"clusters",
     "__cluster this_cluster cluster_group cudaCluster cudaLaunchAttributeCluster "
     "cudaFuncAttributeCluster cudaFuncAttributeRequired cudaFuncAttributeNonPortable "
     "cudaOccupancyMaxActiveClusters cudaOccupancyMaxPotentialCluster __isCluster __isCta "
     "__threadfence_cluster"},
    {"a form of bulk copy", "memcpy_async_tx cp_async_bulk"},
    {"memory shared between processes",
     "cudaIpc CUDA_IPC cudaMemPoolExport cudaMemPoolImport cudaMemPoolPtr cudaMemHandleType "
     "cudaMemFabric"},
    {"several devices",
     "cudaDeviceP2P cudaDevP2P cudaDeviceGetP2P cudaMemcpy3DPeer cudaMemAccess "
     "cudaMemPoolSetAccess cudaMemPoolGetAccess cudaSetValidDevices cudaDeviceGetByPCI "
     "cudaDeviceNuma cudaAtomicOperation cudaAtomicCapability cudaDeviceGetHostAtomic cudaFlushGPU "
     "cudaDeviceFlushGPU cudaGPUDirect"},
    {"launches from kernels",
     "cudaLaunchDevice cudaGetParameterBuffer cudaLimitDevRuntime cudaStreamFireAndForget "
     "cudaStreamTail"},
    {"overlapping launches", "cudaGridDependency cudaTriggerProgrammatic"},
    {"the driver API",
     "cuInit cuCtx cuDevice cuDriver cuModule cuMem cuLaunch cuStream cuEvent cuGet cuFunc cuLink "
     "cuLibrary cuKernel cuTensorMap cuGraph cuTex cuArray cuOccupancy cuPointer CUdevice "
     "CUcontext CUmod CUfunc CUstream CUevent CUmem CUtensorMap CUlink CUjit CUarray CUtex CUgraph "
     "CUuuid CUkern CUlib CUlog CUexternal CUuserObject CU_ CUDA_ERROR_ PFN_cu "
     "cudaGetExportTable cudaGetFuncBySymbol "
     "cudaFunction_t"},
    {"code loaded at run time",
     "cudaLibrary cudalibrary cudaJit cudaKernel_t cudaGetKernel cudaKernelSet cudaPrefer"},
    // Graphs.
    {"",
     "cudaGraph cudaUserObject cudaStreamGraph cudaDeviceGraph cudaDeviceGetGraph "
     "cudaDeviceSetGraph cudaGetCurrentGraph cudaEventRecordExternal cudaEventWaitExternal "
     "cudaMemsetParams"},
    // Textures, surfaces and arrays.
    {"",
     "cudaTexture cudaBindTexture cudaGetTexture cudaDeviceGetTexture cudaSurface cudaGetSurface "
     "cudaArray cudaMipmapped cudaMallocMipmapped cudaGetMipmapped cudaFreeMipmapped "
     "cudaChannelFormat cudaCreateChannel cudaGetChannel cudaResource cudaResView cudaFormatMode "
     "cudaOffset3D cudaMemcpy3D cudaMemcpyOperand cudaMemcpyArray cudaMemcpy2DArray tex1D tex2D "
     "tex3D texCubemap surf1D surf2D surf3D surfCubemap"},
    // The rest of the runtime.
    {"",
     "cudaDevAttr cudaLaunchAttribute cudaLaunchConfig_st cudaLaunchMemSync "
     "cudaStreamAttributeMemSync cudaStreamCopyAttr cudaFuncAttributeMax cudaFuncGetName "
     "cudaFuncGetParam cudaHostGetFlags cudaLog cudaAsync cudaCG cudaDeviceRegister "
     "cudaDeviceUnregister cudaMemRange cudaMemDiscard cudaMemPrefetchBatch cudaMemAllocationType "
     "cudaMemPoolCreateUsage cudaMemGetDefault cudaMemGetMemPool cudaMemSetMemPool cudaMemcpyBatch "
     "cudaMemcpyAttr cudaMemcpyFlag cudaMemcpySrc cudaEmulation CUDA_EMULATION CUDA_R_ CUDA_C_"},
    // Device functions.
    {"",
     "__nv_ __NV_ __pm __prof_trigger __brkpt __barrier_sync __cvta_ __isGridConstant syncthreads_ "
     "cudaRound dadd dsub dmul double2int double2uint double2ll double2ull int2double uint2double "
     "ll2double ull2double float2double"},
    {"", "CUDART_", "math_constants.h"},
    {"", "__h __float2half __float2bfloat __double2half __double2bfloat __bfloat", "/half/"},
    {"cuBLAS", "cublas CUBLAS", "cublas"},
    {"cuSPARSE", "cusparse CUSPARSE_", "cusparse"},
    {"CUB",
     "WarpExchange WarpLoad WarpMerge WarpReduce WarpScan WarpStore BlockAdjacent "
     "BlockDiscontinuity BlockExchange BlockHistogram BlockLoad BlockMerge BlockRadix BlockRaking "
     "BlockReduce BlockRunLength BlockScan BlockShuffle BlockStore DeviceAdjacent DeviceCopy "
     "DeviceFor DeviceHistogram DeviceMemcpy DeviceMerge DevicePartition DeviceRadix DeviceReduce "
     "DeviceRunLength DeviceScan DeviceSegmented DeviceSelect DeviceSpmv DeviceTransform",
     "/cub/stand_in/"},
    {"cuRAND", "curand CURAND_", "curand"},
    {"NVTX", "nvtx NVTX", "nvToolsExt"},
});

std::vector<std::string_view> words_in(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::vector<std::string_view> words;
  for (const char* at = text.begin(); at != text.end();) {
    const char* first = std::find_if(at, text.end(), is_letter);
    at = std::find_if_not(first, text.end(), is_letter);
    if (at != first) words.emplace_back(first, at);
  }
  return words;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Whether a long name differs from a known one by a slip of the finger. Real names that are so
/// close differ in a digit, a capital or their ending.
bool is_misspelt(std::string_view name, std::string_view known) {
  const auto at = std::ranges::mismatch(name, known).in1 - name.begin();
  name.remove_prefix(at);
  known.remove_prefix(at);
  if (name.size() < 3 || known.size() < 3 || at + name.size() < 12) return false;
  return (std::islower(name[0]) != 0 && name.substr(1) == known) ||
         (std::islower(known[0]) != 0 && known.substr(1) == name) ||
         (std::tolower(name[0]) == std::tolower(known[0]) && name.substr(1) == known.substr(1)) ||
         (name[0] == known[1] && name[1] == known[0] && name.substr(2) == known.substr(2));
}

bool includes(const Tokens& tokens, std::string_view header) {
  return std::ranges::any_of(tokens.files(), [&](const SourceFile& file) {
    return file.system && file.quoted_name.find(header) != std::string_view::npos;
  });
}

const Family* family_of(const Tokens& tokens, std::string_view name) {
  if (has_any(name, {"Check", "CHECK", "_CALL", "SafeCall"})) return nullptr;  // a program's macro
  if (name.starts_with("cuda") && has_any(name, {"NodeParams", "NodeAttr", "Capture", "Capturing"}))
    name = "cudaGraph";
  const bool may_be_variable = has_any(name, {"andle", "tatus", "_state"}) && !name.ends_with("_t");
  for (const Family& family : families) {
    if (may_be_variable && !family.header.empty()) continue;
    const auto starts = [&](std::string_view start) { return name.starts_with(start); };
    if (std::ranges::any_of(words_in(family.starts), starts) &&
        (family.header.empty() || includes(tokens, family.header)))
      return &family;
  }
  return nullptr;
}

/// What an error says is missing, if that is a part of CUDA. Otherwise nothing.
std::string missing_part(const Tokens& tokens, std::string_view error) {
  const std::size_t hint = std::min(error.find("; did you mean"), error.size());
  const std::vector<std::string_view> words = words_in(error.substr(0, hint));
  const std::vector<std::string_view> hints = words_in(error.substr(hint));
  const auto is_near = [&](std::string_view word) { return is_misspelt(word, hints.back()); };
  if (words.empty() || (!hints.empty() && std::ranges::any_of(words, is_near))) return "";

  const bool lacks_member = has_any(error, {"no member named", "no non-static data member"});
  const bool lacks_name =
      has_any(error, {"was not declared", "has not been declared", "does not name a",
                      "is not a member of", "incomplete type", "there are no arguments to"});
  if (!lacks_member && !lacks_name) return "";
  for (const std::string_view word : words) {
    if (const Family* family = family_of(tokens, word)) {
      std::string part(word);
      if (lacks_member && word != words.back()) part += "::" + std::string(words.back());
      return family->feature.empty() ? part : part + " (" + std::string(family->feature) + ")";
    }
  }
  // The libraries that the simulator replaces have more in their namespaces than it does.
  if (!has_any(error, {"is not a member of", "in namespace"})) return "";
  if (has_any(error, {"cuda::std"})) {  // The real headers bring much of it with them.
    const bool has_stand_in =
        includes(tokens, "/libcudacxx/orders.hpp") || includes(tokens, "/cub/stand_in/");
    if (!has_stand_in || (!hints.empty() && hints.back() != words.front())) return "";
    return "cuda::std::" + std::string(words.front()) + " without its own header";
  }
  for (const std::string_view space : {"cooperative_groups", "cub", "wmma", "nvtx3", "cuda"}) {
    if (std::find(words.begin() + 1, words.end(), space) != words.end())
      return std::string(space) + "::" + std::string(words.front());
  }
  return "";
}

std::optional<Unsupported> find_name(const Tokens& tokens, std::string_view messages) {
  constexpr std::string_view mark = ": error: ";
  while (!messages.empty()) {
    const std::string_view line = messages.substr(0, messages.find('\n'));
    messages.remove_prefix(std::min(line.size() + 1, messages.size()));
    const std::size_t end = line.find(mark);  // after FILE:LINE:COLUMN
    if (end == std::string_view::npos || line.starts_with(' ')) continue;
    const std::size_t colon = line.rfind(':', line.rfind(':', end - 1) - 1);
    const std::string part = missing_part(tokens, line.substr(end + mark.size()));
    if (colon != std::string_view::npos && !part.empty())
      return Unsupported{part, std::string(line.substr(0, colon)), std::atoi(&line[colon + 1])};
  }
  return std::nullopt;
}

/// These give syntax errors, which do not name them.
std::optional<Unsupported> find_qualifier(const Tokens& tokens) {
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is_any({"__cluster_dims__", "__block_size__"})) {
      return Unsupported{std::string(tokens[i].text) + " (clusters)",
                         tokens.files()[tokens[i].file].name(), tokens[i].line};
    }
  }
  return std::nullopt;
}

/// Whether an error names something that one of the empty headers would have declared.
bool misses_library(std::string_view messages) {
  const std::vector<std::string_view> starts = words_in(
      "cufft CUFFT fftw FFTW cusolver CUSOLVER cudnn CUDNN cupti CUpti CUPTI nccl NCCL npp Npp NPP "
      "nvjpeg NVJPEG nvJitLink NVJITLINK nvml NVML nvrtc NVRTC cublas CUBLAS cusparse CUSPARSE "
      "cuComplex cuFloat cuDouble make_cu cudaOcc CUDA_OCC cuProfiler PFN_ GL_ cuGL EGL cuEGL "
      "CUegl "
      "__half half ptx annotated_ptr access_property");
  for (std::size_t at = 0; (at = messages.find("error: ", at)) != std::string_view::npos; ++at) {
    for (const std::string_view word :
         words_in(messages.substr(at, messages.find('\n', at) - at))) {
      const auto is_start = [&](std::string_view start) { return word.starts_with(start); };
      if (word == "cuda" || std::ranges::any_of(starts, is_start)) return true;
    }
  }
  return false;
}

std::optional<Unsupported> find_header(const Tokens& tokens, std::string_view messages) {
  for (const SourceFile& file : tokens.files()) {
    if (!file.system || file.includer < 0 || tokens.files()[file.includer].system) continue;
    const std::string name = file.name();
    for (const std::string_view folder :
         {"/unsupported_headers/", "/usr/include/cub/", "/cccl/cu"}) {
      if (name.find(folder) == std::string::npos) continue;
      if (folder == "/unsupported_headers/" && !misses_library(messages)) continue;
      return Unsupported{"the header " + name.substr(name.rfind('/') + 1),
                         tokens.files()[file.includer].name(), file.included_at};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unsupported> find_unsupported(const Tokens& tokens, std::string_view messages) {
  if (auto qualifier = find_qualifier(tokens)) return qualifier;
  if (auto name = find_name(tokens, messages)) return name;
  return find_header(tokens, messages);
}

}  // namespace simcc
