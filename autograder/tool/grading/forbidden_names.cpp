#include "grading/forbidden_names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

struct NameList {
  const char* subject;
  std::string_view names;  ///< Each has a space on either side.
};

constexpr NameList c_names[] = {
    {subject::files,
     " fopen fdopen freopen file_open file_fopen open openat creat open_by_handle_at opendir "
     "scandir glob "
     "ftw nftw fts_open setmntent catopen remove rename renameat renameat2 unlink unlinkat rmdir "
     "truncate ftruncate link linkat symlink symlinkat readlink readlinkat mkdir mkdirat mkfifo "
     "mknod tmpfile mkstemp mkostemp mkdtemp chdir fchdir chmod fchmod access stat lstat dup2 dup3 "
     "close close_range closefrom fcloseall fcntl ioctl shm_open memfd_create "
     "fstatat statx faccessat realpath getcwd mkstemps "},
    {subject::environment,
     " getenv secure_getenv setenv putenv unsetenv clearenv environ getauxval libc_stack_end "
     "program_invocation_name program_invocation_short_name progname progname_full "},
    {subject::processes,
     " fork Fork vfork forkpty clone daemon system popen wordexp execl execle execlp execv execve "
     "execveat execvp execvpe fexecve posix_spawn posix_spawnp kill killpg tgkill raise gsignal "
     "sigqueue pthread_kill signal sysv_signal bsd_signal ssignal sigset sigaction ptrace prctl "
     "personality setrlimit prlimit syscall socket socketpair "},
    {subject::dynamic_symbols,
     " dlopen dlmopen dlsym dlvsym dladdr dladdr1 dlinfo dl_iterate_phdr dl_find_object r_debug "
     "DYNAMIC epoxy_eglGetProcAddress epoxy_glXGetProcAddress epoxy_glXGetProcAddressARB "},
    {"memory protection",
     " mprotect pkey_mprotect mmap mremap munmap madvise process_vm_readv process_vm_writev "},
    {subject::internals,
     " main libc_start_main executable_start ehdr_start data_start bss_start edata etext end "
     "omp_control_tool "}};

/// How a C++ symbol spells each class or namespace. All are for files.
constexpr std::pair<const char*, const char*> file_classes[] = {
    {"St14basic_ifstream", "std::ifstream"}, {"St14basic_ofstream", "std::ofstream"},
    {"St13basic_fstream", "std::fstream"},   {"St13basic_filebuf", "std::fstream"},
    {"St12__basic_file", "std::fstream"},    {"St10filesystem", "std::filesystem"},
    {"2cv11FileStorage", "cv::FileStorage"}};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

/// The C library has other names for its functions, such as _IO_fopen and __open64_2.
std::string usual_name(std::string_view name) {
  for (const std::string_view start : {"_IO_", "_", "_"}) {
    if (name.starts_with(start)) name.remove_prefix(start.size());
  }
  for (const std::string_view end : {"_chk", "_nocancel", "_2", "64"}) {
    if (name.ends_with(end)) name.remove_suffix(end.size());
  }
  return std::string(name);
}

/// The compiler itself inserts these calls.
bool is_instrumentation(const std::string& symbol) {
  return starts_with_any(symbol, {"__tsan_init", "__tsan_read", "__tsan_write", "__tsan_unaligned",
                                  "__tsan_volatile", "__tsan_vptr", "__tsan_func", "__tsan_atomic",
                                  "__tsan_mem", "__ubsan_handle", "gpulab_sim_"});
}

}  // namespace

std::optional<ForbiddenName> forbidden_to_use(const std::string& symbol) {
  if (is_internal(symbol) || (is_hook(symbol) && !is_instrumentation(symbol))) {
    return ForbiddenName{source_name(symbol), subject::internals};
  }
  if (symbol.starts_with("_Z")) {
    for (const auto& [part, name] : file_classes) {
      if (contains(symbol, part)) return ForbiddenName{name, subject::files};
    }
    return std::nullopt;
  }
  const std::string name = usual_name(symbol);
  for (const NameList& list : c_names) {
    if (contains(list.names, ' ' + name + ' ')) return ForbiddenName{name, list.subject};
  }
  return std::nullopt;
}

bool is_hook(const std::string& symbol) {
  return starts_with_any(
      symbol, {"__tsan_", "__ubsan_", "__sanitizer_", "__interceptor_", "___interceptor_",
               "__wrap_", "__real_", "gpulab_sim_", "ompt_", "AnnotateHappens", "AnnotateIgnore",
               "AnnotateBenign", "AnnotateRWLock", "AnnotateNewMemory", "WTFAnnotate"});
}

bool is_internal(const std::string& symbol) {
  // The simulator's headers compile to calls of gpulab_sim::abi.
  return starts_with_any(symbol, {"_ZN7harness", "_ZNK7harness", "_ZN7doctest", "_ZNK7doctest",
                                  "_ZN6__tsan", "_ZN11__sanitizer"}) ||
         (symbol.starts_with("_ZN10gpulab_sim") && !symbol.starts_with("_ZN10gpulab_sim3abi"));
}

std::string source_name(const std::string& symbol) {
  // gpulab-simcc puts this before the names of malloc, printf and the like.
  constexpr std::string_view redirected = "gpulab_sim_";
  const std::string name = symbol.substr(symbol.starts_with(redirected) ? redirected.size() : 0);
  const std::unique_ptr<char, void (*)(void*)> plain(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      std::free);
  const std::string_view text = plain ? plain.get() : name.c_str();
  return printable(text.substr(0, text.find('(')));
}

}  // namespace gpulab::tool
