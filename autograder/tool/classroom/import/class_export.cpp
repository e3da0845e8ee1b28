#include "classroom/import/class_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/cache.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/import/choice.hpp"
#include "classroom/import/collector.hpp"
#include "classroom/import/names.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

bool holds_litter(const std::string& path) {
  const std::vector<std::string> parts = path_parts(path);
  return parts.empty() || std::ranges::any_of(parts, is_litter);
}

std::vector<std::string> tops_under(const std::set<std::string>& paths, const std::string& prefix) {
  std::set<std::string> tops;
  for (const std::string& path : paths) {
    if (path.starts_with(prefix) && path != prefix) tops.insert(top_of(path.substr(prefix.size())));
  }
  return {tops.begin(), tops.end()};
}

/// Whether a name would stand at the top of one student's work, and not of a class's.
bool marks_one_students_work(const std::string& name, const Lab& lab) {
  return name == "labs/" || name == lab.name + "/" ||
         (!name.ends_with('/') && !is_archive_name(name) && is_source_name(name, lab));
}

std::map<std::string, std::string> skeleton_digests(const Lab& lab) {
  std::map<std::string, std::string> digests;
  for (const Task& task : lab.tasks)
    digests[task.name] = digest_of(read_file(lab.folder / task.file_name()));
  for (const Written& written : lab.written) {
    const fs::path form = lab.folder / written.file;
    digests[written.file] = digest_of(read_if_there(form));
  }
  return digests;
}

/// The folder, if there is one, that only wraps the class. A class of one student has none.
std::string enclosing_folder(const std::set<std::string>& paths, const Lab& lab, bool is_archive) {
  const std::vector<std::string> tops = tops_under(paths, "");
  if (tops.size() != 1 || !tops[0].ends_with('/') || detect_platform(tops) != Platform::folders) {
    return "";
  }
  const std::vector<std::string> inside = tops_under(paths, tops[0]);
  if (detect_platform(inside) != Platform::folders) return tops[0];
  const auto is_work = [&](const std::string& name) { return marks_one_students_work(name, lab); };
  const bool is_student = std::ranges::any_of(inside, is_work);
  return !is_student && (is_archive || inside.size() > 1) ? tops[0] : "";
}

/// What all of Blackboard's ASSIGNMENT_USERNAME names start with, up to an underscore.
std::size_t assignment_length(const std::vector<std::string>& tops) {
  std::optional<std::string> common;
  for (const std::string& top : tops) {
    const std::optional<Upload> upload = parse_upload(Platform::blackboard, top);
    if (!upload) continue;
    const std::string& id = upload->owners[0].id;
    if (!common) common = id;
    while (!id.starts_with(*common)) common->pop_back();
  }
  if (common && !contains(*common, "_")) {
    throw Error("the export holds files of several Blackboard assignments. Grade each by itself.");
  }
  return common ? common->rfind('_') + 1 : 0;
}

std::string letters_of(const std::string& name) {
  std::string text = folded_name(name);
  std::erase_if(text, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
  return text;
}

/// Of the two readings of a name from Canvas, the one that the roster bears out.
std::optional<Upload> choose_reading(const Upload& user, const Upload& group, const Roster* roster,
                                     const Lab& lab) {
  if (roster == nullptr) return std::nullopt;
  const Rows users = roster->rows_for(user.owners[0], Platform::canvas);
  const Rows members = roster->rows_for(group.owners[0], Platform::canvas);
  if (users.empty() != members.empty()) return users.empty() ? group : user;
  if (users.empty()) return std::nullopt;
  if (letters_of(roster->person(users[0]).student.name) == letters_of(user.owners[0].name)) {
    return user;
  }
  const bool is_expected = group.file.empty() || !wanted_as(group.file, lab).empty() ||
                           group.series == lab.name + ".zip";
  return is_expected ? std::optional(group) : std::nullopt;
}

/// Zero unless the entry could be or hold work on the lab.
std::size_t content_digest(const Entry& entry, const Lab& lab) {
  constexpr std::size_t most_bytes = 128 << 20;
  const std::string name = fs::path(entry.path).filename();
  const auto is_like = [&](const Written& written) {
    return fs::path(folded_name(name)).extension() == fs::path(written.file).extension();
  };
  const bool matters = is_source_name(name, lab) || is_archive_name(name) ||
                       std::ranges::any_of(lab.written, is_like);
  if (!matters || !entry.refusal.empty() || entry.size > most_bytes) return 0;
  std::string bytes;
  try {
    entry.read([&](std::string_view more) {
      if ((bytes += more).size() > most_bytes) throw Unreadable("it is too large");
    });
  } catch (const Unreadable&) {
    return 0;  // The collector reports it.
  }
  return std::stoull(Key().add(bytes).text(), nullptr, 16);
}

class ExportReader {
 public:
  ExportReader(const fs::path& source, CollectorContext& context, const Background& background)
      : source_(source), context_(context), background_(background) {}

  /// Learns the layout from the names.
  void survey(std::optional<Platform> platform) {
    std::set<std::string> paths;
    for_each_entry(source_, [&](const Entry& entry) {
      if (holds_litter(entry.path)) return;
      const std::string top = top_of(entry.path);
      const std::string below = entry.path.substr(top.size());
      const std::string path = below.empty() ? top : top + top_of(below);
      paths.insert(path);
      digests_[path] += content_digest(entry, context_.lab);
    });
    prefix_ = enclosing_folder(paths, context_.lab, !fs::is_directory(source_));
    if (is_known_student(prefix_)) prefix_.clear();  // A late batch of one.
    std::vector<std::string> tops = tops_under(paths, prefix_);
    tops_ = {tops.begin(), tops.end()};
    platform_ = platform.value_or(detect_platform(tops));
    tops.insert(tops.end(), background_.uploads.begin(), background_.uploads.end());
    if (platform_ == Platform::blackboard) assignment_length_ = assignment_length(tops);
    if (platform_ != Platform::gradescope) return;
    std::string metadata;
    for_each_entry(source_, [&](const Entry& entry) {
      if (entry.path != prefix_ + gradescope_metadata_name || !entry.refusal.empty()) return;
      entry.read([&](std::string_view bytes) { metadata += bytes; });
    });
    gradescope_ = parse_gradescope_metadata(metadata);
  }

  void collect() {
    for_each_entry(source_, [&](Entry entry) {
      if (holds_litter(entry.path) || entry.path == prefix_) return;
      entry.path.erase(0, prefix_.size());
      add(entry);
    });
  }

  ClassExport result() const {
    const std::map<std::string, std::string> skeletons = skeleton_digests(context_.lab);
    ClassExport result{platform_, {}, {strays_.begin(), strays_.end()}, tops_};
    for (const auto& [id, member] : members_) {
      std::vector<Haul> hauls;
      for (const Collector* collector : member.collectors) {
        hauls.insert(hauls.end(), collector->hauls().begin(), collector->hauls().end());
      }
      result.submissions.push_back(choose_files({id, member.name}, hauls, context_.lab, skeletons));
      result.submissions.back().uploaded = digest_of_uploads(member.tops);
      result.submissions.back().tops = member.tops;
      if (member.owners_are_settled) result.submissions.back().authors = {id};
    }
    return result;
  }

 private:
  struct Member {
    std::string name;
    std::vector<const Collector*> collectors;
    std::set<std::string> tops;
    bool owners_are_settled = false;  ///< By the mapping or the platform, whatever `pack` was told.
  };

  bool is_known_student(const std::string& folder) const {
    const Roster* roster = background_.roster;
    return !folder.empty() &&
           (contains(background_.uploads, folder) ||
            (roster != nullptr && !roster->rows_for(folder.substr(0, folder.size() - 1)).empty()));
  }

  /// It does not depend on the files' names or order, nor on the mapping's choice among them.
  std::string digest_of_uploads(const std::set<std::string>& tops) const {
    std::size_t sum = 0;
    for (const std::string& top : tops) {
      for (auto each = digests_.lower_bound(prefix_ + top);
           each != digests_.end() && each->first.starts_with(prefix_ + top); ++each) {
        sum += each->second;
      }
    }
    return std::to_string(sum);
  }

  std::optional<Upload> upload_for(const std::string& top) const {
    if (platform_ == Platform::gradescope) {
      return gradescope_.contains(top) ? std::optional(gradescope_.at(top)) : std::nullopt;
    }
    std::optional<Upload> upload = parse_upload(platform_, top);
    if (upload && platform_ == Platform::blackboard) {
      Student& owner = upload->owners[0];
      owner.name = owner.id.erase(0, assignment_length_);
    }
    if (const auto group = platform_ == Platform::canvas ? parse_canvas_group(top) : std::nullopt) {
      const auto chosen = choose_reading(*upload, *group, background_.roster, context_.lab);
      upload = chosen.value_or(wanted_as(group->file, context_.lab).empty() ? *upload : *group);
      if (!chosen) upload->owners.clear();
    }
    return upload;
  }

  void add(const Entry& entry) {
    const std::string top = top_of(entry.path);
    const std::optional<Upload> named = upload_for(top);
    Upload upload = named.value_or(Upload{.owners = {}, .file = top});
    upload.top = top;
    std::string own_path = upload.file + "/" + entry.path.substr(top.size());
    std::vector<Student> mapped;
    for (const MappingRule* rule : context_.rules_for(entry.path)) {
      if (rule->ignore) return;
      if (rule->student.id.empty()) continue;
      mapped.push_back(rule->student);
      // In ID_saxpy.cu, the start that a rule gives is no part of the file's name.
      if (!named && rule->path.ends_with('*')) own_path = entry.path.substr(rule->path.size() - 1);
    }
    if (!mapped.empty()) {
      upload.owners = mapped;
    } else if (entry.is_folder() && holds_mapped_work(entry.path)) {
      return;
    }
    if (upload.owners.empty()) {
      if (top.ends_with('/') || is_source_name(top, context_.lab) || is_archive_name(top)) {
        if (!entry.is_folder() || !entry.refusal.empty()) strays_.insert(top);
      }
      return;
    }
    for (const Student& owner : upload.owners) members_[owner.id].tops.insert(top);
    collector_for(upload.owners, !mapped.empty()).add(upload, entry, own_path);
  }

  /// A folder that only holds the work of students whom the mapping names is no student itself.
  bool holds_mapped_work(const std::string& folder) const {
    return std::ranges::any_of(context_.rules, [&](const MappingRule& rule) {
      return !rule.student.id.empty() && rule.path.starts_with(folder);
    });
  }

  /// Partners share a collector, since an entry can be read only once.
  Collector& collector_for(const std::vector<Student>& owners, bool mapped) {
    std::set<std::string> ids;
    for (const Student& owner : owners) ids.insert(owner.id);
    Collector& collector = collectors_.try_emplace(ids, context_).first->second;
    for (const Student& owner : owners) {
      Member& member = members_[owner.id];
      member.owners_are_settled |= mapped || owners.size() > 1;
      if (!mapped && platform_ == Platform::canvas) require_one_name(owner);
      if (member.name.empty() || (mapped && !owner.name.empty())) member.name = owner.name;
      if (std::ranges::count(member.collectors, &collector) == 0) {
        member.collectors.push_back(&collector);
      }
    }
    return collector;
  }

  /// Names such as ann_2024_01_lab.zip look like Canvas's, and would make one student of many.
  void require_one_name(const Student& owner) {
    const std::string& known = canvas_names_.try_emplace(owner.id, owner.name).first->second;
    if (known == owner.name) return;
    throw Error(fmt::format(
        "read as a Canvas export, both `{}` and `{}` have the id {}. If it is not one, add "
        "--platform folders; if it is, give their ids with --mapping.",
        known, owner.name, owner.id));
  }

  const fs::path& source_;
  CollectorContext& context_;
  const Background& background_;
  Platform platform_ = Platform::folders;
  std::string prefix_;
  std::size_t assignment_length_ = 0;
  std::map<std::string, Upload> gradescope_;
  std::map<std::string, std::string> canvas_names_;
  std::map<std::set<std::string>, Collector> collectors_;
  std::map<std::string, Member> members_;
  std::set<std::string> tops_, strays_;
  std::map<std::string, std::size_t> digests_;  ///< By the first two parts of a path.
};

}  // namespace

std::map<std::string, std::string> other_labs_files(const Course& course, const Lab& lab) {
  std::map<std::string, std::string> labs;
  for (const fs::path& folder : course.lab_folders()) {
    if (folder.filename() == lab.name) continue;
    labs[folder.filename()] = folder.filename();
    try {
      for (const Task& task : load_lab(folder).tasks) labs[task.file_name()] = folder.filename();
    } catch (const Error&) {
      continue;  // A lab that is still being written has not been handed out.
    }
  }
  return labs;
}

void require_this_lab(const ClassExport& found, const std::string& name, const Lab& lab,
                      const Background& background) {
  const std::vector<Submission>& all = found.submissions;
  std::vector<std::string> others;
  for (const Submission& each : all) {
    if (background.other_labs.contains(each.other_lab)) others.push_back(each.other_lab);
  }
  if (2 * others.size() > all.size()) {
    throw Error(fmt::format(
        "{} holds work for {}, not for {}, so nothing was changed. Check the lab's number and the "
        "download. If both are right, --mapping can say which file is which task's.",
        name, others.front(), lab.name));
  }
  const auto is_empty = [](const Submission& each) {
    return each.files.empty() && each.written.empty() && each.obstacle == Obstacle::none;
  };
  if (all.size() > 1 && std::ranges::all_of(all, is_empty)) {
    throw Error(fmt::format(
        "none of the {} students in {} has a file of {}, such as {}, so nothing was changed. Check "
        "the download. If it is right, --mapping can say which file is which task's.",
        all.size(), name, lab.name, lab.tasks.front().file_name()));
  }
}

bool is_one_file(const fs::path& source) {
  return fs::is_regular_file(source) && !is_archive_name(source.filename());
}

bool is_own_work(const fs::path& source, const std::string& id, const Lab& lab) {
  if (is_one_file(source)) return true;
  std::set<std::string> paths;
  try {
    for_each_entry(source, [&](const Entry& entry) {
      if (!holds_litter(entry.path)) paths.insert(top_of(entry.path));
    });
  } catch (const Unreadable&) {
    return false;  // read_export() says what is wrong.
  }
  const std::vector<std::string> tops(paths.begin(), paths.end());
  const auto is_work = [&](const std::string& top) {
    return top == "labs/" || top == lab.name + "/" || !wanted_as(top, lab).empty();
  };
  const auto is_theirs = [&](const std::string& top) {
    const std::optional<Upload> upload = parse_upload(Platform::folders, top);
    return upload && upload->owners[0].id == id;
  };
  // An export may hold a stray task file too.
  return detect_platform(tops) == Platform::folders && std::ranges::any_of(tops, is_work) &&
         std::ranges::none_of(tops, is_theirs);
}

ClassExport read_own_work(const fs::path& source, const Student& student, const Lab& lab,
                          const fs::path& scratch) {
  const std::vector<MappingRule> no_rules;
  CollectorContext context{lab, no_rules, scratch};
  Collector collector(context);
  const auto add = [&](const Entry& entry) { collector.add({{student}}, entry, entry.path); };
  try {
    if (fs::is_directory(source)) {
      for_each_entry(source, add);
    } else {
      add({clean_name(source.filename().string()), fs::file_size(source), "",
           [&](const ByteSink& sink) { sink(read_file(source)); }});
    }
  } catch (const Unreadable& reason) {
    throw Error(fmt::format("cannot read {}: {}", display_path(source), reason.what()));
  }
  Submission work = choose_files(student, collector.hauls(), lab, skeleton_digests(lab));
  const bool is_written_work = is_one_file(source) && !work.written.empty();
  if ((work.files.empty() && !is_written_work) || work.obstacle != Obstacle::none) {
    throw Error(fmt::format("{} cannot be graded, so nothing was replaced. {}",
                            display_path(source), join(work.notes, " ")));
  }
  work.by_itself = true;
  return {.submissions = {work}};
}

ClassExport read_export(const fs::path& source, const Lab& lab, std::optional<Platform> platform,
                        const std::vector<MappingRule>& rules, const fs::path& scratch,
                        const Background& background) {
  const std::string name = display_path(source);
  if (!fs::exists(source)) throw Error(fmt::format("there is no file or folder {}", name));
  CollectorContext context{lab, rules, scratch, background.other_labs};
  ExportReader reader(source, context, background);
  try {
    reader.survey(platform);
    reader.collect();
  } catch (const Unreadable& reason) {
    throw Error(fmt::format("cannot read {}: {}", name, reason.what()));
  }
  ClassExport result = reader.result();
  for (const MappingRule& rule : rules) {
    // A late batch lacks the files of most rows.
    const auto is_elsewhere = [&](const std::string& upload) {
      return rule.concerns(upload) && !result.tops.contains(upload);
    };
    if (!context.used_rules.contains(&rule) && !contains(background.mapped, rule.path) &&
        std::ranges::none_of(background.uploads, is_elsewhere)) {
      throw Error(fmt::format("{}: {} holds no `{}`", rule.origin, name, rule.path));
    }
  }
  if (result.submissions.empty() && result.platform == Platform::canvas && !result.strays.empty()) {
    throw Error(fmt::format(
        "it is not clear which number in `{}` is the student's id. Give --gradebook or --mapping.",
        result.strays.front()));
  }
  if (result.submissions.empty()) {
    throw Error(fmt::format(
        "found no student's work in {}. It should be a platform's export, or hold a folder or an "
        "archive for each student; --mapping covers any other layout.",
        name));
  }
  return result;
}

}  // namespace gpulab::classroom
