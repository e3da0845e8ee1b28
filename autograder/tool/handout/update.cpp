// gpulab update
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "grading/course.hpp"
#include "handout/commands.hpp"
#include "handout/incoming.hpp"
#include "handout/update_plan.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

fs::path last_source_file(const fs::path& copy) { return copy / state_folder / "source"; }

fs::path choose_source(const cli::UpdateOptions& options, const fs::path& copy) {
  if (!options.source.empty()) return fs::weakly_canonical(fs::absolute(options.source));
  if (!options.into.empty()) return current_course().root;
  if (fs::exists(last_source_file(copy))) return read_file(last_source_file(copy));
  throw Error(fmt::format("name the new handout, a folder or an archive: {} update HANDOUT",
                          cli::own_command()));
}

/// Until this process ends.
void lock_copy(const fs::path& copy) {
  const int folder = open(copy.c_str(), O_RDONLY | O_CLOEXEC);
  if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(fmt::format("another update of {} is running", copy.string()));
  }
}

/// Does the slow work, which may fail or be interrupted, beside the copy; what is left is renaming.
/// The copy holds the tool's own sources, and half of an update would not build.
class Transaction {
 public:
  Transaction(const fs::path& copy, const fs::path& aside)
      : copy_(copy), aside_(aside), drafts_(copy / state_folder / "incoming") {
    fs::remove_all(drafts_);
  }

  void write(const std::string& path, const File& file) {
    save_file(drafts_ / path, file);
    moves_.emplace_back(drafts_ / path, copy_ / path);
  }

  void set_aside(const std::string& path) { moves_.emplace_back(copy_ / path, aside_ / path); }
  void remove(const std::string& path) { removals_.push_back(path); }

  void commit() const {
    for (const auto& [from, to] : moves_) {
      fs::create_directories(to.parent_path());
      for (const fs::path& folder : {from.parent_path(), to.parent_path()}) {
        if (access(folder.c_str(), W_OK) == 0) continue;
        throw Error(
            fmt::format("nothing was changed, because {} cannot be written", folder.string()));
      }
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    for (const std::string& path : removals_) remove_with_folders(copy_, path);
    for (const auto& [from, to] : moves_) {
      fs::create_directories(to.parent_path());  // The removals may have emptied it.
      fs::rename(from, to);
    }
    fs::remove_all(drafts_);
    sigprocmask(SIG_SETMASK, &usual, nullptr);
  }

 private:
  fs::path copy_;
  fs::path aside_;
  fs::path drafts_;
  std::vector<std::pair<fs::path, fs::path>> moves_;
  std::vector<std::string> removals_;
};

void apply_plan(const UpdatePlan& plan, const Files& files, const Manifest& before,
                const fs::path& copy, const fs::path& aside) {
  Transaction transaction(copy, aside);
  for (const auto& [action, path] : plan.steps) {
    if (action == Action::keep_edited || action == Action::keep_orphan) continue;
    if (action == Action::remove) transaction.remove(path);
    if (action == Action::remove_edited || action == Action::replace_edited) {
      transaction.set_aside(path);
    }
    if (!files.contains(path)) continue;
    const std::string place = action == Action::put_beside ? path + beside_suffix : path;
    if (place != path && !contains({"", before.digest_of(path), plan.manifest.digest_of(path)},
                                   digest_of_file(copy / place))) {
      transaction.set_aside(place);  // The student has worked in the last one.
    }
    transaction.write(place, files.at(path));
  }
  // Last, so that an update which was killed is finished by running it again.
  transaction.write(manifest_name, {plan.manifest.text()});
  transaction.commit();
  for (const auto& [path, file] : files) {
    if (file.executable) make_executable(copy / path);
  }
}

/// A package's programs are copied, so that a workspace outlives it. They count only beside the
/// manifest that they go with, which is written last.
void replace_prebuilt(const fs::path& source, const fs::path& copy, const Manifest& manifest) {
  const fs::path from = source / prebuilt_folder;
  const fs::path to = copy / prebuilt_folder;
  const bool is_current = fs::is_directory(from) && digest_of_file(from / manifest_name) ==
                                                        digest_of_file(source / manifest_name);
  fs::remove(to / manifest_name);
  fs::remove_all(to);
  if (!is_current) return;
  for (const std::string& path : files_under(from, "", [](const std::string&) { return false; })) {
    if (path != manifest_name)
      save_file(to / path, {read_file(from / path), path.starts_with("bin/")});
  }
  write_file(to / manifest_name, manifest.text());
}

void take_in(const UpdatePlan& plan, const Incoming& incoming, const Manifest& before,
             const fs::path& source, const fs::path& copy, const fs::path& aside) {
  write_file(last_source_file(copy), source.string());
  apply_plan(plan, incoming.files, before, copy, aside);
  replace_prebuilt(source, copy, plan.manifest);
}

void report_plan(const UpdatePlan& plan, const Manifest& before, const fs::path& aside) {
  std::map<Action, std::vector<std::string>> paths;
  std::map<std::string, std::size_t> changes;
  for (const auto& [action, path] : plan.steps) {
    paths[action].push_back(path);
    if (action == Action::keep_edited || action == Action::restore) continue;
    const auto& owner = plan.manifest.files.contains(path) ? plan.manifest : before;
    ++changes[owner.files.contains(path) ? owner.files.at(path).lab : ""];
  }
  const std::vector<std::string> known = before.labs();
  for (const auto& [lab, count] : changes) {
    if (!lab.empty() && !known.empty() && !contains(known, lab)) {
      fmt::print("New lab: {}\n", lab);
    } else {
      fmt::print("Changed: {} ({})\n", lab.empty() ? "the tool and its manuals" : lab,
                 plural(count, "file"));
    }
  }
  const auto section = [&](Action action, const std::string& heading) {
    if (!paths[action].empty()) fmt::print("{}\n{}", heading, listing(paths[action]));
  };
  std::erase_if(paths[Action::add], [&](const std::string& path) {
    const Record& record = plan.manifest.files.at(path);
    return !record.work || !contains(known, record.lab);
  });
  section(Action::add, "New work in labs that you have:");
  for (const std::string& path : paths[Action::replace]) {
    if (fs::path(path).filename() != assignment_name) continue;
    fmt::print("For the tasks, points and deadline as they are now: {} list {}\n",
               cli::own_command(), plan.manifest.files.at(path).lab);
  }
  section(Action::restore, "Missing files that come back:");
  section(Action::put_beside,
          fmt::format("Your work stays in these. Compare each with the new skeleton beside it, "
                      "which ends in {}:",
                      beside_suffix));
  section(Action::keep_orphan,
          "Your work stays in these, but their tasks are gone or renamed. See the lab's README:");
  section(
      Action::replace_edited,
      fmt::format("The course's new files replace these. Yours go to {}:", display_path(aside)));
  section(Action::remove_edited,
          fmt::format("The course no longer has these. Yours go to {}:", display_path(aside)));
  section(Action::keep_edited,
          "Your changes to these stay, but grading uses the course's own. To get one back, delete "
          "it and update:");
}

}  // namespace

void write_new_copy(const Incoming& incoming, const fs::path& source, const fs::path& copy) {
  lock_copy(copy);
  take_in(plan_update(copy, Manifest{}, incoming.manifest), incoming, {}, source, copy,
          Course{copy}.backup_folder());
}

int update_command(const cli::UpdateOptions& options) {
  const fs::path copy = options.into.empty() ? current_course().root
                                             : fs::weakly_canonical(fs::absolute(options.into));
  if (!is_taken(copy / manifest_name) && !fs::is_directory(copy / "labs")) {
    throw Error(
        fmt::format("{} is not a copy of the course: it has no labs folder", copy.string()));
  }
  if (fs::is_symlink(copy / prebuilt_folder)) {
    throw Error(
        fmt::format("{} is an installed copy. Install a newer package instead.", copy.string()));
  }
  const fs::path source = choose_source(options, copy);
  if (fs::exists(source) && fs::equivalent(source, copy)) {
    throw Error(fmt::format("{} is the copy to update. Name the new handout.", copy.string()));
  }
  lock_copy(copy);
  std::optional<Manifest> manifest;
  try {
    manifest = load_manifest(copy);
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}\nDelete that file and update again. Your work will stay.", error.what()));
  }
  const Manifest before = manifest.value_or(Manifest{});
  const Incoming incoming = read_handout(source, before, options.force);
  if (!options.force && goes_back(before, incoming.manifest)) {
    throw Error(
        fmt::format("{} is older ({}) than your copy ({}), so nothing was changed. --force "
                    "goes back to it, and keeps your work.",
                    display_path(source), incoming.manifest.date(), before.date()));
  }

  UpdatePlan plan = plan_update(copy, manifest, incoming.manifest);
  std::erase_if(plan.steps, [&](const Step& step) {
    return incoming.manifest.files.contains(step.path) && !incoming.files.contains(step.path);
  });
  const fs::path aside = Course{copy}.backup_folder();
  if (!options.dry_run) take_in(plan, incoming, before, source, copy, aside);
  if (!manifest) {
    fmt::print("This copy had no {}, so every file that differs counts as edited by you.\n",
               manifest_name);
  }
  report_plan(plan, before, aside);
  if (options.dry_run) {
    fmt::print("This was a dry run: nothing was changed.\n");
  } else {
    fmt::print("Your copy {} up to date with {} ({}).\n",
               plan.manifest.files == before.files ? "was already" : "is now", display_path(source),
               incoming.manifest.date());
  }
  return 0;
}

}  // namespace gpulab::handout
