#include "sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "sandbox/init/protocol.hpp"
#include "sandbox/init_call.hpp"
#include "toolchain/bubblewrap.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace {

constexpr const char* inner_folder = "/gpulab-work";
constexpr const char* inner_inputs = "/gpulab-inputs";

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

void hand_over(const fs::path& path) {
  if (geteuid() == 0 && lchown(path.c_str(), nobody, nobody) != 0) {
    throw Error(fmt::format("cannot give {} to the user nobody", path.string()));
  }
}

void hand_over_tree(const fs::path& path) {
  hand_over(path);
  if (!fs::is_directory(path)) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) hand_over(entry);
}

void hand_over_parents(const fs::path& path, const fs::path& top) {
  for (fs::path up = path.parent_path(); is_within(up, top); up = up.parent_path()) hand_over(up);
}

/// Copies are made because the originals may lie where nobody cannot go, such as under /root.
fs::path copy_under(const fs::path& top, const fs::path& original) {
  const fs::path copy = top / original.relative_path();
  std::error_code error;
  fs::create_directories(copy.parent_path(), error);
  if (!error) fs::copy(original, copy, fs::copy_options::recursive, error);
  if (error) {
    require_room(fs::exists(top) ? top : top.parent_path());
    throw Error(
        fmt::format("cannot copy {} to {}: {}", original.string(), top.string(), error.message()));
  }
  hand_over_tree(copy);
  hand_over_parents(copy, top);
  return copy;
}

/// The installations outside /usr, such as conda's, that the compiler or the libraries come from.
std::set<fs::path> other_prefixes() {
  std::set<fs::path> prefixes = {fs::canonical(built_file("c++")).parent_path().parent_path()};
  for (const std::string& prefix : folders_in_variable("CMAKE_PREFIX_PATH")) {
    if (fs::is_directory(prefix)) prefixes.insert(fs::absolute(prefix).lexically_normal());
  }
  std::erase_if(prefixes,
                [](const fs::path& each) { return each == "/" || is_within(each, "/usr"); });
  return prefixes;
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

Sandbox::Sandbox(const fs::path& scratch, const std::vector<fs::path>& secrets,
                 const Runtimes& runtimes)
    : scratch_(scratch), start_(bubblewrap_command()) {
  copy_tools(runtimes);
  try {
    hand_over(scratch_);
    // Only /tmp and the working folder can be written to. sandbox-init counts both as memory.
    append(start_, {"--dev-bind", "/dev/null", "/dev/null", "--tmpfs", "/tmp"});
    show_system(secrets);
    show_tools();
    const Outcome trial = run({.arguments = {"true"}});
    if (!trial.succeeded()) throw Error(output_tail(trial.output));
  } catch (const Error& error) {
    throw Error(
        fmt::format("no sandbox can start here, so nothing was graded:\n"
                    "  {}{}\n"
                    "docs/sandbox.md lists the usual causes. --no-sandbox runs students' code with "
                    "your own permissions instead.",
                    trim(error.what()), apparmor_advice("")));
  }
}

void Sandbox::show_system(const std::vector<fs::path>& secrets) {
  std::vector<fs::path> shown = {
      "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  std::string search_path;
  for (const fs::path& prefix : other_prefixes()) {
    search_path += (prefix / "bin:").string();
    // A prefix may be a home folder, so only the usual parts of it are shown.
    for (const fs::directory_entry& entry : fs::directory_iterator(prefix)) {
      const std::string name = entry.path().filename();
      if (contains({"bin", "include", "lib", "lib64", "libexec"}, name) || name.ends_with("-gnu")) {
        shown.push_back(entry.path());
      }
    }
    // PoCL, Mesa and the tools for Verilog keep files here.
    if (fs::exists(prefix / "conda-meta")) {
      shown.insert(shown.end(), {prefix / "share", prefix / "etc/OpenCL"});
    }
  }
  if (const fs::path thrust = built_file("toolkit_thrust"); fs::exists(thrust)) {
    if (!is_within(thrust, "/usr")) shown.push_back(thrust);
  }
  append(start_, {"--setenv", "PATH", search_path + "/usr/local/bin:/usr/bin:/bin"});
  for (const fs::path& path : shown) {
    if (fs::is_symlink(path) && path.parent_path() == "/") {
      append(start_, {"--symlink", fs::read_symlink(path), path});
    } else if (fs::exists(path)) {
      append(start_, {"--ro-bind", path, path});
    }
  }
  std::set<fs::path> hidden = {scratch_};
  for (const fs::path& secret : secrets) {
    if (!secret.empty() && fs::exists(secret)) hidden.insert(fs::canonical(secret));
  }
  std::vector<fs::path> covered;
  for (const fs::path& secret : hidden) {
    const auto holds = [&](const fs::path& folder) { return is_within(secret, folder); };
    if (std::ranges::none_of(shown, holds) || std::ranges::any_of(covered, holds)) continue;
    covered.push_back(secret);
    if (!fs::is_directory(secret)) {
      append(start_, {"--ro-bind", "/dev/null", secret});
      continue;
    }
    append(start_, {"--tmpfs", secret});
    for (const fs::path& tools : {source_root(), fs::path(GPULAB_SOURCE_DIR), build_folder()}) {
      if (is_within(tools, secret)) append(start_, {"--dir", tools});  // For show_tools().
    }
    append(start_, {"--remount-ro", secret});
  }
}

void Sandbox::copy_tools(const Runtimes& runtimes) const {
  Args needed = joined(common_folders(), {sandbox_init_path(), built_file("exit_backtrace")});
  for (const auto& runtime : runtimes) {
    needed.push_back(runtime->tools());
    append(needed, expand(runtime->sandbox_copies, runtime->placeholders()));
  }
  for (const std::string& path : needed) {
    // The GPU's harness is built only for a GPU.
    if (fs::exists(path)) copy_under(scratch_ / "tools", path);
  }
}

void Sandbox::show_tools() {
  // The copies stand where the originals do, since the tools hold each other's paths. The build
  // folder, which is usually inside the source tree, comes last.
  const auto show = [&](const fs::path& original, const fs::path& place) {
    append(start_, {"--ro-bind", scratch_ / "tools" / original.relative_path(), place});
  };
  show(source_root(), source_root());
  if (source_root() != GPULAB_SOURCE_DIR)
    show(source_root(), GPULAB_SOURCE_DIR);  // Through a link.
  show(build_folder(), build_folder());
}

fs::path Sandbox::readable_copy(const fs::path& input) const {
  if (is_within(input, scratch_)) {
    hand_over(input);
    hand_over_parents(input, scratch_);
    return input;
  }
  const std::lock_guard lock(mutex_);
  if (!copied_.contains(input)) copy_under(scratch_ / "inputs", input);
  copied_.insert(input);
  return scratch_ / "inputs" / input.relative_path();
}

Outcome Sandbox::run(const Command& command) const {
  std::vector<std::string> words = start_;
  append(words, {"--tmpfs", inner_folder, "--chdir", inner_folder});
  for (const std::string& path : command.allowances.paths) {
    append(words, {path.starts_with("/dev/") ? "--dev-bind-try" : "--ro-bind-try", path, path});
  }
  // Inside, the command's folder and inputs have names that are the same for every student.
  const InitCall call(command, inner_folder, inner_inputs);
  if (!command.folder.empty()) {
    hand_over_tree(command.folder);
    append(words, {"--ro-bind", readable_copy(command.folder), sandbox_init::inbox});
  }
  for (const fs::path& input : command.inputs) {
    append(words, {"--ro-bind", readable_copy(input), call.moved(input)});
  }
  for (const auto& [name, value] : command.environment) {
    if (value) append(words, {"--setenv", name, call.moved(*value)});
  }
  append(words, {"--remount-ro", "/", sandbox_init_path()});
  return call.run({.arguments = words, .folder = "/"});
}

}  // namespace gpulab::tool
