#include "sandbox/init/confinement.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "sandbox/init/users.hpp"

namespace gpulab::sandbox_init {
namespace fs = std::filesystem;
namespace {

constexpr rlim_t most_processes = 64;
constexpr rlim_t most_open_files = 256;

void require(bool done, const char* what) {
  if (!done) throw std::runtime_error(std::string("cannot ") + what);
}

void lower_limit(int resource, rlim_t most) {
  rlimit limit = {};
  require(getrlimit(resource, &limit) == 0, "read a resource limit");
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  require(setrlimit(resource, &limit) == 0, "set a resource limit");
}

/// Closes the ways to hold memory that memory_in_use() would not see, and to reach further into
/// the kernel than a test has need to.
void filter_system_calls(const std::string& allowed) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  require(filter != nullptr, "make a seccomp filter");
  int status = 0;
  const auto deny = [&](int call, int error, std::initializer_list<scmp_arg_cmp> when = {}) {
    status |=
        seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, when.size(), when.begin());
  };
  const auto is_allowed = [&](const std::string& name) {
    return (',' + allowed + ',').find(',' + name + ',') != std::string::npos;
  };
  for (const char* name : {"memfd_create", "shmget", "msgget", "semget", "mq_open", "socketpair",
                           "io_uring_setup", "bpf", "perf_event_open", "userfaultfd", "ptrace",
                           "unshare", "add_key", "request_key", "keyctl"}) {
    if (!is_allowed(name)) deny(seccomp_syscall_resolve_name(name), EPERM);
  }
  // Without a sandbox, as on Gradescope, only this keeps a program off the network.
  if (is_allowed("local-sockets")) {
    deny(SCMP_SYS(socket), EPERM, {{0, SCMP_CMP_NE, AF_UNIX, 0}});
  } else if (!is_allowed("socket")) {
    deny(SCMP_SYS(socket), EPERM);
  }
  constexpr scmp_datum_t shared_memory = MAP_SHARED | MAP_ANONYMOUS;
  if (!is_allowed("shared-memory")) {
    deny(SCMP_SYS(mmap), EPERM, {{3, SCMP_CMP_MASKED_EQ, shared_memory, shared_memory}});
  }
  deny(SCMP_SYS(clone), EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
  deny(SCMP_SYS(clone3), ENOSYS);  // A filter cannot see its flags. The C library falls back.
  require(status == 0 && seccomp_load(filter) == 0, "load a seccomp filter");
  seccomp_release(filter);
}

/// Any thread tells of the whole process, but the first may have ended.
std::size_t process_bytes(const fs::path& process) {
  std::error_code gone;
  for (fs::directory_iterator thread(process / "task", gone), end; !gone && thread != end;
       thread.increment(gone)) {
    std::size_t kibibytes = 0;
    std::ifstream status(thread->path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("VmRSS:") || line.starts_with("VmSwap:") || line.starts_with("VmPTE:")) {
        kibibytes += std::stoull(line.substr(line.find(':') + 1));
      }
    }
    if (kibibytes > 0) return kibibytes << 10;
  }
  return 0;
}

}  // namespace

void confine(int processes, const std::string& calls) {
  // Should the machine's memory run out, the kernel ends a student's program and not the grader.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  require(prctl(PR_SET_DUMPABLE, 0) == 0, "hide its own files and memory");
  lower_limit(RLIMIT_NPROC, processes > 0 ? processes : most_processes);
  lower_limit(RLIMIT_NOFILE, most_open_files);
  filter_system_calls(calls);
}

std::size_t memory_in_use(std::optional<uid_t> user, const std::vector<std::string>& folders) {
  constexpr std::size_t bytes_per_inode = 1024;
  std::size_t bytes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    if (name[0] < '1' || name[0] > '9' || name == "1") continue;
    if (!user || owner_of(entry.path()) == user) bytes += process_bytes(entry.path());
  }
  for (const std::string& folder : folders) {
    struct statvfs usage = {};
    if (statvfs(folder.c_str(), &usage) != 0) continue;
    bytes += (usage.f_blocks - usage.f_bfree) * usage.f_frsize +
             (usage.f_files - usage.f_ffree) * bytes_per_inode;
  }
  return bytes;
}

}  // namespace gpulab::sandbox_init
