#include "classroom/gradescope/temporary_user.hpp"

#include <fmt/format.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "sandbox/init/users.hpp"
#include "sandbox/init_call.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom::gradescope {
using namespace tool;
namespace {

/// What is left in these by one test could be read by the next.
std::vector<fs::path> common_ground() {
  std::vector<fs::path> entries;
  for (const fs::path& folder : std::set<fs::path>{fs::temp_directory_path(), "/tmp", "/var/tmp",
                                                   "/dev/shm", "/dev/mqueue", "/run/lock"}) {
    std::error_code absent;
    for (const fs::path& entry : fs::directory_iterator(folder, absent)) entries.push_back(entry);
  }
  return entries;
}

/// All that this id owns will be killed or removed, so it must own nothing yet. Debian reserves
/// the range, and gives it to no account.
uid_t unused_user() {
  constexpr uid_t first = 65000;
  constexpr uid_t count = 534;
  std::vector<fs::path> owned = common_ground();
  for (const fs::path& process : fs::directory_iterator("/proc")) owned.push_back(process);
  std::set<std::optional<uid_t>> owners;
  for (const fs::path& path : owned) owners.insert(sandbox_init::owner_of(path));
  for (uid_t step = 0; step < count; ++step) {
    const uid_t id = first + (getpid() + step) % count;
    if (getpwuid(id) == nullptr && getgrgid(id) == nullptr && !owners.contains(id)) return id;
  }
  throw Error("there is no unused user id to run students' code under");
}

void give(const fs::path& top, uid_t user) {
  bool is_given = true;
  for (const fs::path& path : fs::recursive_directory_iterator(top)) {
    is_given &= lchown(path.c_str(), user, user) == 0;
  }
  if (!is_given || lchown(top.c_str(), user, user) != 0) {
    throw Error(fmt::format("cannot give {} to the user {}", top.string(), user));
  }
}

}  // namespace

TemporaryUser::TemporaryUser(const std::vector<fs::path>& secrets) : user_(unused_user()) {
  const auto may = [&](const char* flag, const fs::path& path) {
    return run({.arguments = {"test", flag, path}}).succeeded();
  };
  if (!may("-x", sandbox_init_path())) {
    throw Error(fmt::format("other users cannot reach {}, so no student's code can be compiled",
                            build_folder().string()));
  }
  for (const fs::path& secret : secrets) {
    if (may(fs::is_directory(secret) ? "-x" : "-r", secret)) {
      throw Error(fmt::format("students' code could read {}, so none was run", secret.string()));
    }
  }
}

void TemporaryUser::clear_away() const {
  sandbox_init::end_processes_of(user_);  // sandbox-init does it too, unless it was cancelled.
  for (const fs::path& entry : common_ground()) {
    std::error_code ignored;
    if (sandbox_init::owner_of(entry) == user_) fs::remove_all(entry, ignored);
  }
}

Outcome TemporaryUser::run(const Command& command) const {
  const TemporaryFolder place;
  const fs::path folder = place.path() / "work";
  const InitCall call(command, folder, place.path());
  fs::create_directory(folder);
  if (!command.folder.empty()) fs::copy(command.folder, folder);
  for (const fs::path& input : command.inputs) fs::copy(input, call.moved(input));
  give(place.path(), user_);

  // The container's variables may hold Gradescope's own secrets.
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    environment[std::string(*entry, std::string_view(*entry).find('='))] = std::nullopt;
  }
  environment.erase("PATH");
  environment["TMPDIR"] = place.path();
  for (const auto& [name, value] : command.environment) {
    if (value) environment[name] = call.moved(*value);
  }
  try {
    Outcome outcome = call.run({.arguments = {sandbox_init_path(), "--user", std::to_string(user_)},
                                .folder = folder,
                                .environment = environment});
    clear_away();
    return outcome;
  } catch (const Error&) {
    clear_away();
    throw;
  }
}

}  // namespace gpulab::classroom::gradescope
