// A task of the job array, and the plan that it reads.
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"
#include "classroom/grade/records_json.hpp"
#include "classroom/slurm/slurm_grader.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

// The plan is CBOR, since a file's name need not be UTF-8.
constexpr const char* plan_file = "plan.cbor";

std::string node_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

GradingPlan read_plan(const nlohmann::json& json) {
  const Course course{json.at("course").get<std::string>()};
  const Lab lab = course.find_lab(json.at("lab"));
  const std::string course_file = json.at("course_file");
  const LabPolicy policy = load_policy(course_file, course, lab);
  return {course,
          only_tasks(lab, policy.points),
          course_file,
          policy,
          json.at("seed"),
          {.jobs = 1, .sandboxed = json.at("sandboxed"), .gpu = json.at("gpu")},
          json.at("secrets")};
}

void mark_share(const fs::path& job, std::size_t task) {
  const nlohmann::json plan = nlohmann::json::from_cbor(read_file(job / plan_file));
  const TemporaryFolder scratch(fs::canonical(fs::temp_directory_path()));
  ClassGrader grader(read_plan(plan), scratch.path());
  if (grader.key_for({}) != plan.at("key").get<std::string>()) {
    throw Error("the lab, the course file or gpulab has changed since the job was submitted");
  }
  const fs::path done = job.parent_path() / "done";
  const auto result_of = [&](const Submission& submission) {
    return done / slurm_result_name(grader.key_for(submission));
  };
  std::vector<Submission> share;
  const nlohmann::json& all = plan.at("submissions");
  for (std::size_t i = task; i < all.size(); i += plan.at("tasks").get<std::size_t>()) {
    share.push_back(all.at(i).get<Submission>());
  }

  const fs::path proven = job.parent_path() / ("passed-on-" + node_name());
  grader.mark_here(
      share, !fs::exists(proven), [&](const Submission& each, const GradeResult& marked) {
        // Slurm signals a task's processes one by one. A test that it reached first has not
        // crashed.
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        stop_if_asked();
        write_file(proven, "");
        const TemporaryFolder draft(done);
        ResultsFolder(draft.path(), grader.plan().lab).store(each, marked, grader.key_for(each));
        std::error_code there_already;  // From a task that Slurm started over.
        fs::rename(draft.path(), result_of(each), there_already);
      });
}

}  // namespace

void write_slurm_plan(const ClassGrader& grader, const std::vector<Submission>& submissions,
                      std::size_t tasks, const fs::path& job) {
  // The submitter's copies of students' files lie in its own TMPDIR, which no node sees.
  std::vector<Submission> shared = submissions;
  std::size_t count = 0;
  for (Submission& submission : shared) {
    for (auto* files : {&submission.files, &submission.written}) {
      for (auto& [name, file] : *files) {
        const fs::path copy = job / "files" / std::to_string(count++);
        write_file(copy, read_file(file.copy));
        file.copy = copy;
      }
    }
  }
  const GradingPlan& plan = grader.plan();
  const auto absolute = [](const fs::path& path) {
    return path.empty() ? path : fs::absolute(path);
  };
  std::vector<fs::path> secrets = plan.secrets;
  std::transform(secrets.begin(), secrets.end(), secrets.begin(), absolute);
  std::string bytes;
  nlohmann::json::to_cbor({{"course", plan.course.root},
                           {"lab", plan.lab.name},
                           {"course_file", absolute(plan.course_file)},
                           {"seed", plan.seed},
                           {"sandboxed", plan.options.sandboxed},
                           {"gpu", plan.options.gpu},
                           {"secrets", secrets},
                           {"key", grader.key_for({})},
                           {"tasks", tasks},
                           {"submissions", shared}},
                          bytes);
  write_file(job / plan_file, bytes);
}

int run_slurm_task(const fs::path& job, std::size_t task) {
  setenv("GPULAB_PREBUILT", "1", 1);
  try {
    mark_share(job, task);
    return 0;
  } catch (const Interrupted& stop) {
    return 128 + stop.signal;
  } catch (const std::exception& error) {
    if (!is_stopping()) {
      write_file(job / slurm_error_file, fmt::format("on {}: {}", node_name(), error.what()));
    }
    throw;
  }
}

}  // namespace gpulab::classroom
