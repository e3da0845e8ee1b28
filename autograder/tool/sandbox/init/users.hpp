// For running a command as a user of its own, where no sandbox starts.
#pragma once

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <optional>

namespace gpulab::sandbox_init {

/// Of a file, a link, or a process's folder in /proc. Nothing if it has gone.
inline std::optional<uid_t> owner_of(const std::filesystem::path& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 ? std::optional(status.st_uid) : std::nullopt;
}

/// For root. One signal reaches them all at once, so that none escapes by forking.
inline void end_processes_of(uid_t user) {
  const pid_t child = fork();
  if (child == 0) _exit(user != 0 && setuid(user) == 0 ? kill(-1, SIGKILL) : 1);
  if (child > 0) waitpid(child, nullptr, 0);
}

}  // namespace gpulab::sandbox_init
