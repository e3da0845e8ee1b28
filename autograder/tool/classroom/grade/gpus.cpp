#include "classroom/grade/gpus.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <link.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "toolchain/driver.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

void* nvidia_driver() { return dlopen("libcuda.so.1", RTLD_NOW); }

fs::path driver_folder() {
  link_map* library = nullptr;
  void* driver = nvidia_driver();
  if (driver == nullptr || dlinfo(driver, RTLD_DI_LINKMAP, &library) != 0) return {};
  return fs::absolute(library->l_name).parent_path();
}

/// The part of a MIG card has an id of its own, beside that of the whole.
std::string id_of(void* driver, int device) {
  std::array<unsigned char, 16> whole{};
  std::array<unsigned char, 16> own{};
  if (call_driver(driver, "cuDeviceGetUuid", whole.data(), device) != 0 ||
      call_driver(driver, "cuDeviceGetUuid_v2", own.data(), device) != 0) {
    throw Error("the NVIDIA driver does not tell its GPUs apart. Update it.");
  }
  std::string id = fmt::format("{:02x}", fmt::join(own, ""));
  for (const int dash : {20, 16, 12, 8}) id.insert(dash, "-");
  return (own == whole ? "GPU-" : "MIG-") + id;
}

/// /dev/nvidiaN, if the management library tells the card's N. Otherwise every card's file.
std::vector<std::string> device_files(const std::string& id) {
  void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  void* card = nullptr;
  unsigned number = 0;
  if (library != nullptr && call_driver(library, "nvmlInit_v2") == 0 &&
      call_driver(library, "nvmlDeviceGetHandleByUUID", id.c_str(), &card) == 0 &&
      call_driver(library, "nvmlDeviceGetMinorNumber", card, &number) == 0) {
    const std::string file = fmt::format("/dev/nvidia{}", number);
    if (fs::exists(file)) return {file};
  }
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator("/dev")) {
    if (entry.path().filename().string().starts_with("nvidia")) files.push_back(entry.path());
  }
  return files;
}

/// A socket's name in the abstract namespace is a lock that all users share, that needs no folder,
/// and that ends with its holder. Nothing listens on it. Returns -1 if the card is taken.
int try_to_lock(const GpuCard& card) {
  sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = {}};
  ("gpulab-gpu-" + card.id).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  const int lock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (lock >= 0 && bind(lock, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) {
    return lock;
  }
  const int number = errno;
  close(lock);
  if (number != EADDRINUSE) throw Error(fmt::format("cannot reserve a GPU: {}", strerror(number)));
  return -1;
}

/// Shows nvcc's toolkit and the driver's libraries, wherever they were installed.
void allow_toolkit(Command& command) {
  std::vector<std::string>& shown = command.allowances.paths;
  std::vector<std::string> libraries;
  if (const std::optional<fs::path> nvcc = find_nvcc()) {
    const fs::path toolkit = fs::canonical(*nvcc).parent_path().parent_path();
    if (command.arguments.front() == *nvcc) command.arguments.front() = fs::canonical(*nvcc);
    if (toolkit != "/usr") {
      // The toolkit's folder may be a home folder, so only the usual parts of it are shown.
      for (const char* part : {"bin", "include", "lib", "lib64", "nvvm", "targets"}) {
        if (!toolkit.string().starts_with("/usr/")) shown.push_back(toolkit / part);
      }
      libraries = {toolkit / "lib64", toolkit / "lib"};
    }
  }
  if (!command.allowances.gpu) return;
  if (const fs::path driver = driver_folder(); !driver.empty()) {
    if (!fs::canonical(driver).string().starts_with("/usr/")) shown.push_back(driver);
    libraries.insert(libraries.begin(), driver);
  }
  if (const char* own = std::getenv("LD_LIBRARY_PATH")) libraries.emplace_back(own);
  command.environment["LD_LIBRARY_PATH"] = join(libraries, ":");
}

void allow_card(Command& command, const GpuCard& card) {
  constexpr int driver_threads = 64;
  Allowances& allowed = command.allowances;
  allowed.paths.insert(allowed.paths.end(), card.files.begin(), card.files.end());
  allowed.paths.insert(allowed.paths.end(), {"/dev/urandom", "/dev/dxg", "/sys"});
  // CUDA does not start without a local socket. The sandbox's network still leads nowhere.
  allowed.calls.insert(allowed.calls.end(),
                       {"socket", "socketpair", "memfd_create", "shared-memory"});
  allowed.processes = std::max(allowed.processes, 64) + driver_threads;
  if (!card.id.empty()) command.environment["CUDA_VISIBLE_DEVICES"] = card.id;
}

}  // namespace

std::vector<GpuCard> visible_gpus() {
  std::vector<GpuCard> cards;
  for (int device = 0; const std::optional<Gpu> gpu = find_gpu(nullptr, device); ++device) {
    GpuCard card{id_of(nvidia_driver(), device), gpu->name, gpu->capability};
    card.files = device_files(card.id);
    card.files.insert(card.files.end(), {"/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia-caps"});
    if (device > 0 && card.name != cards.front().name) {
      throw Error(fmt::format(
          "GPU 0 is a {} and GPU {} a {}, so a score would depend on which a student got. Name "
          "GPUs of one kind in CUDA_VISIBLE_DEVICES.",
          cards.front().name, device, card.name));
    }
    cards.push_back(card);
  }
  if (cards.empty()) cards.push_back({.id = "", .files = {"/dev/dri", "/dev/kfd"}});
  return cards;
}

GpuLease::GpuLease(const std::vector<GpuCard>& cards, const std::function<bool()>& cancelled) {
  while (!cancelled || !cancelled()) {
    for (const GpuCard& card : cards) {
      socket_ = try_to_lock(card);
      if (socket_ < 0) continue;
      card_ = &card;
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

GpuLease::~GpuLease() {
  if (socket_ >= 0) close(socket_);
}

Outcome run_with_gpus(const std::vector<GpuCard>& cards, Command command, const Runner& run) {
  allow_toolkit(command);
  if (!command.allowances.gpu) {
    // A compiler sees no GPU, so it cannot ask one for its architecture.
    std::ranges::replace(command.arguments, std::string("-arch=native"),
                         fmt::format("-arch=sm_{}", cards.front().capability));
    command.environment["CUDA_VISIBLE_DEVICES"] = "";
    return run(command);
  }
  const GpuLease lease(cards, command.cancelled);
  if (lease.card() == nullptr) return {Ending::cancelled};
  allow_card(command, *lease.card());
  return run(command);
}

}  // namespace gpulab::classroom
