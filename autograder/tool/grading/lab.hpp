// A lab as its lab.toml describes it. docs/lab-format.md explains each key.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "toolchain/runtime.hpp"

namespace gpulab::tool {

struct Budget {
  std::string name;
  int points = 0;
  bool required = false;
  std::string section = {};  ///< Empty: every measured section must meet it.
  std::vector<std::string> count = {};
  std::vector<std::string> per = {};
  std::optional<double> min = {}, max = {};
  std::string advice = {};
  std::string read = {};
};

struct Task {
  std::string name;
  std::string title = {};
  int points = 0;  ///< Budgets included.
  bool challenge = false;
  std::string read = {};
  std::vector<std::string> hints = {};
  std::vector<std::string> forbidden = {};         ///< The lab's, unless the task has its own.
  std::vector<std::string> counted_warnings = {};  ///< Likewise.
  std::vector<Budget> budgets = {};
  std::shared_ptr<const Runtime> runtime = default_runtime();
  std::string extension = ".cu";
  std::string architecture = {};             ///< What it needs of a card; see architecture.hpp.
  std::optional<double> course_points = {};  ///< In place of `points`; see assignment.hpp.

  std::string file_name() const { return name + extension; }
  double worth() const { return course_points.value_or(points); }
  bool is_optional() const { return challenge && worth() == 0; }  ///< Its file may be absent.
  std::vector<std::string> budget_names() const;
};

struct SpeedTarget {
  std::string bench_case;
  std::string task;
  double target = 0;
};

/// A task of another lab, which is timed to serve as a baseline.
struct Borrow {
  std::string lab;  ///< Its folder's name.
  std::string task;
  std::string bench_case = {};  ///< Whose speed targets are set against it.
  std::string program = {};     ///< In this lab's folder. Empty: the other lab's own benchmark.
};

/// Work that a person marks, outside the automatic points.
struct Written {
  std::string name;
  std::string file;  ///< At the top of the lab's folder.
  int points = 0;
  std::string rubric = {};
};

struct Lab {
  std::string name;      ///< The folder's name: "NN-words".
  fs::path folder = {};  ///< Absolute.
  std::string title = {};
  int version = 0;
  std::string lecture = {};  ///< From the course's root.
  std::vector<std::string> libraries = {};
  std::map<std::string, std::string> read = {};  ///< Finding kind to lecture anchor.
  int time_limit = 20;                           ///< Processor seconds for one test.
  std::int64_t max_steps = 50'000'000;           ///< The simulator's step budget for one block.
  std::string gpu = {};                          ///< The card to simulate. Empty: the default.
  std::vector<Task> tasks = {};
  std::vector<SpeedTarget> speed = {};
  std::vector<Borrow> borrowed = {};
  std::vector<Written> written = {};
  std::shared_ptr<const Runtime> runtime = default_runtime();  ///< A task may have another.
  std::vector<std::string> packages = {};  ///< Groups, with those of its runtimes.
  std::vector<std::string> linked = {};    ///< Its `link`.
  std::vector<std::string> view_packages = {}, view_linked = {};  ///< What only `view` needs.
  std::vector<std::string> files =
      {};  ///< What goes with the headers to a compiler, and to a test.

  bool gives_way = false;  ///< A number or short name that another lab shares means the other.

  std::string number() const { return name.substr(0, name.find('-')); }

  /// For commands that messages suggest: its number, or its name if another lab has that number.
  std::string short_name() const;

  /// The link for an anchor of the lecture, or for the lecture itself if the anchor is empty.
  std::string link(const std::string& anchor) const {
    return anchor.empty() ? lecture : lecture + "#" + anchor;
  }

  /// What `gpulab study` runs. Most labs have no such file.
  fs::path study_file() const { return folder / "study/study.toml"; }

  std::vector<std::string> task_names() const;

  /// Its headers and its `files`, which are copied to wherever a task is compiled.
  std::vector<fs::path> companions() const;

  /// The sections of the lecture that feedback links to. The empty one is the lecture itself.
  std::set<std::string> anchors() const;

  /// Those of its tasks, each once.
  std::vector<std::shared_ptr<const Runtime>> runtimes() const;

  /// Finds a task by its name or its file's name. Throws an Error that lists the tasks.
  const Task& task(const std::string& task_name) const;

  /// The named tasks in the lab's order, or all of them if there are no names.
  std::vector<Task> select(const std::vector<std::string>& names) const;
};

/// Reads FOLDER/lab.toml. Throws an Error with the file, line and cause if anything is wrong.
Lab load_lab(const fs::path& folder);

}  // namespace gpulab::tool
