#include "classroom/grade/results_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/grade/records_json.hpp"
#include "classroom/output/pages.hpp"
#include "grading/result_json.hpp"

namespace gpulab::classroom {
using namespace tool;
using Json = nlohmann::json;

namespace {

std::string json_file(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// An empty object if the file is missing or damaged.
Json read_object(const fs::path& file) {
  Json json = Json::parse(read_if_there(file), nullptr, false);
  if (!json.is_object()) json = Json::object();
  return json;
}

void add_score(Json& json, const Grade& grade) {
  json["status"] = status_text(grade.status);
  json["score"] = grade.score() ? Json(rounded(*grade.score())) : Json();
  json["max_score"] = grade.max_score;
  json["adjustments"] = Json::array();
  for (const Adjustment& each : grade.adjustments) {
    json["adjustments"].push_back(
        {{"what", each.what}, {"points", rounded(each.points)}, {"reason", each.reason}});
  }
}

/// Throws an Error that ends in `remedy`, if the file does not hold such a value under the key.
template <typename Value>
Value read_stored(const fs::path& file, const char* key, const char* remedy,
                  int* format = nullptr) {
  try {
    const Json stored = read_object(file);
    if (format != nullptr) *format = stored.at("format");
    return stored.at(key).get<Value>();
  } catch (const Json::exception&) {
    throw Error(fmt::format("{} is missing or damaged. {}", display_path(file), remedy));
  }
}

/// As `check --json` writes it, without the seed, and with the class's own points.
std::string student_json(const Submission& submission, const GradeResult& marked) {
  const Grade& grade = marked.grade;
  Json json = Json::parse(json_text(marked.check));
  json.erase("seed");
  json["student"] = grade.student.id;
  json["name"] = grade.student.name;
  json["late"] = submission.late;
  json["notes"] = grade.notes;
  add_score(json, grade);
  for (std::size_t i = 0; i < grade.tasks.size(); ++i) {
    Json& task = json["tasks"][i];
    const auto file = submission.files.find(grade.tasks[i].task);
    task["handed_in_as"] = file == submission.files.end() ? Json() : Json(file->second.path);
    task["score"] = rounded(grade.tasks[i].score);
    task["max_score"] = grade.tasks[i].max_score;
  }
  return json_file(json);
}

/// Only a folder that a run marked as this results folder's scratch is ever removed.
void remove_old_scratch(const fs::path& scratch, const fs::path& owner) {
  std::error_code ignored;
  if (fs::exists(scratch / "owner", ignored) && read_file(scratch / "owner") == owner.string()) {
    fs::remove_all(scratch, ignored);
  }
}

}  // namespace

std::string folder_name(const std::string& id) {
  constexpr std::size_t most_bytes = 200;
  const bool is_taken = contains({"grades.csv", "import.csv", "class.html", "run.json", "marks.csv",
                                  "feedback.zip", "similarity", "questions.html"},
                                 id);
  std::string name;
  for (const char c : id) {
    const bool escaped = c == '/' || c == '%' || (name.empty() && (c == '.' || is_taken));
    name += escaped ? fmt::format("%{:02X}", c) : std::string(1, c);
  }
  return name.empty() || name.size() > most_bytes ? "%" + Key().add(id).text() : name;
}

void make_private_folder(const fs::path& path) {
  std::error_code error;
  if (fs::create_directories(path, error)) fs::permissions(path, fs::perms::owner_all, error);
  if (!fs::exists(path / ".gitignore", error)) write_file(path / ".gitignore", "*\n");
}

ResultsFolder::ResultsFolder(const fs::path& path, const Lab& lab)
    : path_(fs::weakly_canonical(fs::absolute(path))), records_(path_ / ".records"), lab_(lab) {
  const std::string shown = display_path(path_);
  if (fs::exists(path_) && !fs::exists(records_) &&
      (!fs::is_directory(path_) || !fs::is_empty(path_))) {
    throw Error(
        fmt::format("--out {}: it holds something else. Name a new or empty folder.", shown));
  }
  const std::string earlier = read_object(path_ / "run.json").value("lab", lab.name);
  if (earlier != lab.name) {
    throw Error(fmt::format("--out {}: it holds the grades for {}. Name another.", shown, earlier));
  }
  make_private_folder(path_);
  std::error_code error;
  fs::create_directories(records_, error);
  if (!error) lock_ = open((records_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock_ < 0) {
    if (!error) error.assign(errno, std::generic_category());
    throw Error(fmt::format("cannot write to {}: {}", shown, error.message()));
  }
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw Error(fmt::format("another `grade` is writing to {}", shown));
  }
}

ResultsFolder::~ResultsFolder() { close(lock_); }

std::uint32_t ResultsFolder::begin(std::optional<std::uint32_t> seed, bool sandboxed,
                                   const fs::path& scratch) {
  const fs::path file = path_ / "run.json";
  const Json earlier = read_object(file);
  if (!seed) seed = this->seed();
  if (!seed && fs::exists(file)) {
    throw Error(
        fmt::format("{} is damaged, and the seed with it. Give --seed.", display_path(file)));
  }
  if (!seed) seed = std::random_device()();
  if (earlier.contains("scratch")) remove_old_scratch(earlier["scratch"].get<std::string>(), path_);
  write_file(scratch / "owner", path_.string());
  write_file(file, json_file({{"format", 1},
                              {"lab", lab_.name},
                              {"seed", *seed},
                              {"sandbox", sandboxed},
                              {"scratch", scratch.string()}}));
  return *seed;
}

std::optional<std::uint32_t> ResultsFolder::seed() const {
  const Json run = read_object(path_ / "run.json");
  return run.contains("seed") ? std::optional(run["seed"].get<std::uint32_t>()) : std::nullopt;
}

std::optional<Grade> ResultsFolder::find(const Student& student, const std::string& key) const {
  const std::string name = folder_name(student.id);
  if (!fs::exists(path_ / name / "result.json") || !fs::exists(path_ / name / details_file_name)) {
    return std::nullopt;
  }
  try {
    const Json record = read_object(records_ / (name + ".json"));
    const auto grade = record.at("grade").get<Grade>();
    if (record.at("key") == key && grade.status != Status::grader_fault) return grade;
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void ResultsFolder::store(const Submission& submission, const GradeResult& marked,
                          const std::string& key) const {
  const std::string name = folder_name(submission.student.id);
  const fs::path record = records_ / (name + ".json");
  fs::remove(record);
  fs::remove(path_ / name / "feedback.html");
  fs::remove_all(path_ / name / "files");
  for (const TaskResult& task : marked.check.tasks) {
    if (!task.source.text.empty())
      write_file(path_ / name / "files" / task.source.path, task.source.text);
  }
  for (const auto& [file, work] : submission.written)
    write_file(path_ / name / "files" / file, read_file(work.copy));
  write_file(path_ / name / "result.json", student_json(submission, marked));
  write_file(path_ / name / details_file_name, student_details(marked));
  write_file(
      record,
      json_file(
          {{"format", 1}, {"key", key}, {"grade", marked.grade}, {"questions", marked.questions}}));
}

std::optional<Grade> ResultsFolder::adopt(const fs::path& other, const Student& student) const {
  const std::string name = folder_name(student.id);
  const fs::path record = records_ / (name + ".json");
  const fs::path theirs = other / records_.filename() / record.filename();
  if (!fs::exists(theirs)) return std::nullopt;
  fs::remove(record);
  fs::remove(path_ / name / "feedback.html");
  fs::remove_all(path_ / name / "files");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(other / name)) {
    if (entry.is_regular_file())
      write_file(path_ / entry.path().lexically_relative(other), read_file(entry));
  }
  write_file(record, read_file(theirs));
  return last_verdict(student.id);
}

std::optional<Grade> ResultsFolder::last_verdict(const std::string& id) const {
  try {
    return read_object(records_ / (folder_name(id) + ".json")).at("grade").get<Grade>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<QuestionSheet> ResultsFolder::questions(const std::string& id) const {
  const fs::path record = records_ / (folder_name(id) + ".json");
  try {
    return fs::exists(record) ? read_object(record).at("questions").get<QuestionSheet>()
                              : QuestionSheet();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

Grade ResultsFolder::verdict(const std::string& id) const {
  return read_stored<Grade>(records_ / (folder_name(id) + ".json"), "grade",
                            "Grade the class again.");
}

void ResultsFolder::publish(const Grade& grade) const {
  const fs::path folder = path_ / folder_name(grade.student.id);
  // A student who was only given a total has neither file.
  if (!fs::exists(folder / "result.json")) {
    const GradeResult marked{{grade.student}, {.lab = lab_.name, .lab_version = lab_.version}};
    write_file(folder / "result.json", student_json({grade.student}, marked));
  }
  const fs::path details = folder / details_file_name;
  Json json = read_object(folder / "result.json");
  add_score(json, grade);
  std::map<std::string, std::string> files;
  for (const Json& task : json["tasks"]) {
    if (task.at("handed_in_as").is_string()) files[task.at("name")] = task.at("handed_in_as");
  }
  write_file(folder / "result.json", json_file(json));
  write_file(folder / "feedback.html", student_page(lab_, grade, files, read_if_there(details)));
}

std::string ResultsFolder::relative(const fs::path& file) const {
  return fs::weakly_canonical(fs::absolute(file)).lexically_relative(path_);
}

ClassState ResultsFolder::state() const {
  if (!fs::exists(records_ / ".ledger")) return {};
  int format = 0;
  auto state =
      read_stored<ClassState>(records_ / ".ledger", "ledger",
                              "Restore it, or remove it and grade each export again, with all "
                              "options: that loses kept marks and replacements.",
                              &format);
  if (format > state.format) {
    throw Error(display_path(path_) + " was written by a newer gpulab. Use that one.");
  }
  state.format = format;
  return state;
}

void ResultsFolder::save(const ClassState& state) const {
  write_file(records_ / ".ledger", json_file({{"format", state.format}, {"ledger", state}}));
}

fs::path ResultsFolder::submission_file(const std::string& id) const {
  return records_ / ".submissions" / folder_name(id) / "submission.json";
}

void ResultsFolder::store_submission(Submission submission) const {
  const fs::path list = submission_file(submission.student.id);
  for (auto* files : {&submission.files, &submission.written}) {
    for (auto& [name, file] : *files) {
      const std::string bytes = read_file(file.copy);
      file.copy = Key().add(bytes).text();
      if (!fs::exists(list.parent_path() / file.copy))
        write_file(list.parent_path() / file.copy, bytes);
    }
  }
  write_file(list, json_file({{"format", 1}, {"submission", submission}}));
}

bool ResultsFolder::has_submission(const std::string& id) const {
  return fs::exists(submission_file(id));
}

Submission ResultsFolder::submission(const std::string& id) const {
  const fs::path list = submission_file(id);
  auto submission = read_stored<Submission>(list, "submission", "Grade that student's work again.");
  for (auto* files : {&submission.files, &submission.written}) {
    for (auto& [name, file] : *files) file.copy = list.parent_path() / file.copy;
  }
  return submission;
}

std::vector<std::string> ResultsFolder::others(const std::vector<Member>& members) const {
  std::set<std::string> names;
  for (const fs::path& record : files_in(records_, {".json"})) {
    if (fs::exists(path_ / record.stem())) names.insert(record.stem());
  }
  for (const Member& member : members) names.erase(folder_name(member.student.id));
  return {names.begin(), names.end()};
}

}  // namespace gpulab::classroom
