#include "authoring/readme.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "authoring/clauses.hpp"
#include "authoring/proof.hpp"
#include "base/text.hpp"

namespace gpulab::tool {
namespace {

bool has_figure(const std::vector<double>& figures, double wanted) {
  return std::ranges::any_of(figures,
                             [&](double figure) { return std::abs(figure - wanted) < 1e-9; });
}

bool gives_points(const Clause& clause, int points) {
  return has_figure(clause.points, points) || has_figure(clause.bracketed, points);
}

std::vector<double> limits_of(const Budget& budget) {
  std::vector<double> limits;
  for (const auto& limit : {budget.min, budget.max}) {
    if (limit) limits.push_back(*limit);
  }
  return limits;
}

/// Four letters are compared, so that "block" meets "blocks".
bool shares_word(const Clause& clause, const Budget& budget) {
  for (const std::string& word : words_of(budget.name + " " + join(budget.count, " "))) {
    const auto is_alike = [&](auto& other) { return other.starts_with(word.substr(0, 4)); };
    if (word.size() >= 4 && std::ranges::any_of(clause.words, is_alike)) return true;
  }
  return false;
}

bool names_task(const std::vector<std::string>& words, const Task& task) {
  const std::vector<std::string> title = words_of(task.title);
  return contains(words, lower_case(task.name)) || contains(words, lower_case(task.file_name())) ||
         !std::ranges::search(words, title).empty();
}

bool says_budget(const Clause& clause) {
  return std::ranges::any_of(clause.words, [](const std::string& word) {
    return contains({"budget", "budgets", "limit", "limits"}, word);
  });
}

/// Whether the clause has points that are not just those of a budget, or of the whole lab.
bool gives_task_points(const Clause& clause, const Task& task) {
  return std::ranges::any_of(clause.points, [&](double points) {
    const auto is_meant = [&](const Budget& budget) { return budget.points == points; };
    return points == task.points ||
           (points != points_per_lab && std::ranges::none_of(task.budgets, is_meant));
  });
}

/// "loads per element, at most 3 (40 points)".
std::string budget_text(const Budget& budget) {
  std::vector<std::string> parts;
  if (budget.min) parts.push_back(fmt::format("at least {}", *budget.min));
  if (budget.max) parts.push_back(fmt::format("at most {}", *budget.max));
  return fmt::format("{}, {} ({})", budget.name, join(parts, " and "),
                     budget.required ? "required" : plural(budget.points, "point"));
}

class ReadmeCheck {
 public:
  ReadmeCheck(const Lab& lab, const std::string& readme) : lab_(lab) {
    std::vector<Passage> parents;
    for (const Block& block : markdown_blocks(readme)) {
      while (!parents.empty() && parents.back().depth >= block.depth) parents.pop_back();
      Passage passage{block, parents.empty() ? Tasks() : parents.back().subjects};
      find_tasks(passage);
      if (block.continues && !passages_.empty()) passage.subjects = passages_.back().subjects;
      passage.tasks.insert(passage.subjects.begin(), passage.subjects.end());
      passages_.push_back(passage);
      parents.push_back(passage);
    }
  }

  ReadmeReport run() {
    for (const Passage& passage : passages_) {
      if (check_stale_task(passage) || passage.tasks.empty()) continue;
      note_what_is_given(passage);
      check_stale_budgets(passage);
    }
    bool names_all = true;
    for (const Task& task : lab_.tasks) {
      const auto is_named = [&](const Passage& passage) { return passage.tasks.contains(&task); };
      if (std::ranges::none_of(passages_, is_named)) {
        names_all = false;
        if (listed_.size() > 1 || gives_points_ || gives_limits_ || !problems_.empty())
          add(0, "does not name the task `" + task.name + "`");
        continue;
      }
      if (gives_points_) check_points(task);
      for (const Budget& budget : task.budgets) {
        if (gives_limits_) check_budget(task, budget);
      }
    }
    ReadmeReport report{problems_};
    if (names_all) report.compared.emplace_back("tasks");
    if (gives_points_) report.compared.emplace_back("points");
    if (gives_limits_) report.compared.emplace_back("budgets");
    return report;
  }

 private:
  using Tasks = std::set<const Task*>;

  struct Passage : Block {
    Tasks subjects;    ///< Those that it, or a heading above it, starts by naming.
    Tasks tasks = {};  ///< Those, and all others that it names.
  };

  void find_tasks(Passage& passage) const {
    Tasks leading;
    for (std::size_t i = 0; i < lab_.tasks.size(); ++i) {
      const Task& task = lab_.tasks[i];
      const std::vector<std::string>& lead = passage.lead;
      const bool by_number =
          lead.size() > 1 && lead[0] == "task" && lead[1] == std::to_string(i + 1);
      if (by_number || names_task(lead, task)) leading.insert(&task);
      for (const Clause& clause : passage.clauses) {
        if (names_task(clause.words, task)) passage.tasks.insert(&task);
      }
    }
    const bool is_title = passages_.empty() && passage.depth == 1;
    if (!leading.empty() && !is_title) passage.subjects = leading;
  }

  void note_what_is_given(const Passage& passage) {
    listed_.insert(passage.subjects.begin(), passage.subjects.end());
    bool has_limit = false, has_cost = false;
    for (const Task* task : passage.tasks) {
      for (const Clause& clause : passage.clauses) {
        const auto is_meant = [&](const Budget& budget) {
          const auto is_given = [&](double limit) { return has_figure(clause.numbers, limit); };
          return shares_word(clause, budget) && (std::ranges::any_of(limits_of(budget), is_given) ||
                                                 gives_points(clause, budget.points));
        };
        gives_points_ |= gives_task_points(clause, *task);
        has_cost |= (!clause.points.empty() || !clause.bracketed.empty()) &&
                    !gives_points(clause, task->points);
        has_limit |= !clause.limit.empty() &&
                     (says_budget(clause) || std::ranges::any_of(task->budgets, is_meant));
      }
    }
    gives_limits_ |= has_limit;
    gives_costs_ |= has_limit && has_cost;
  }

  void add(int line, const std::string& text) {
    problems_.push_back(fmt::format("{}{} {}.", display_path(lab_.folder / "README.md"),
                                    line == 0 ? "" : fmt::format(":{}", line), text));
  }

  /// Where the last of the task's figures are, or else its name.
  int line_about(const Task& task) const {
    int line = 0;
    for (const Passage& passage : passages_) {
      const auto has_points = [](const Clause& clause) { return !clause.points.empty(); };
      if (line == 0 ? passage.tasks.contains(&task)
                    : passage.subjects.contains(&task) &&
                          std::ranges::any_of(passage.clauses, has_points)) {
        line = passage.line;
      }
    }
    return line;
  }

  /// Whether a clause of the task's own passages, or of those about no one task, passes the test.
  template <class Test>
  bool says(const Task& task, Test test) const {
    return std::ranges::any_of(passages_, [&](const Passage& passage) {
      const bool is_own = passage.tasks.contains(&task) || lab_.tasks.size() == 1;
      return (is_own || passage.subjects.empty()) &&
             std::ranges::any_of(passage.clauses,
                                 [&](const Clause& clause) { return test(clause, is_own); });
    });
  }

  bool check_stale_task(const Passage& passage) {
    const auto has_points = [](const Clause& clause) { return !clause.points.empty(); };
    for (const std::string& word : passage.lead) {
      for (const Task& task : lab_.tasks) {
        if (word == lower_case(task.file_name()) || word == lower_case(task.name)) return false;
      }
      const auto is_like = [&](const Task& task) { return word.ends_with(task.extension); };
      const auto is_written = [&](const Written& work) { return lower_case(work.file) == word; };
      if (std::ranges::none_of(lab_.tasks, is_like) ||
          std::ranges::any_of(lab_.written, is_written))
        continue;
      if (fs::exists(lab_.folder / word) ? contains(read_file(lab_.folder / word), "not_started(")
                                         : std::ranges::any_of(passage.clauses, has_points)) {
        add(passage.line,
            "lists `" + word + "`, which is not a task in lab.toml. Remove or rename it");
        return true;
      }
    }
    return false;
  }

  /// Points in brackets, after a limit or the word "budget", must each be those of a budget.
  void check_stale_budgets(const Passage& passage) {
    std::vector<const Budget*> unused;
    for (const Task* task : passage.tasks) {
      for (const Budget& budget : task->budgets) unused.push_back(&budget);
    }
    const Task& task = **(passage.subjects.empty() ? passage.tasks : passage.subjects).begin();
    bool among_budgets = false;
    for (const Clause& clause : passage.clauses) {
      among_budgets |= says_budget(clause);
      if (clause.bracketed.empty() || clause.bracketed[0] >= task.points) continue;
      if (!among_budgets && (clause.limit.empty() || clause.points.empty())) continue;
      const auto budget = std::ranges::find_if(unused, [&](const Budget* each) {
        const auto is_given = [&](double limit) { return has_figure(clause.numbers, limit); };
        return gives_points(clause, each->points) &&
               (clause.limit.empty() || std::ranges::any_of(limits_of(*each), is_given));
      });
      if (budget != unused.end()) {
        unused.erase(budget);
        continue;
      }
      std::vector<std::string> known;
      for (const Budget& each : task.budgets) known.push_back("\n  " + budget_text(each));
      add(passage.line,
          fmt::format("gives `{}` a budget of {} points{}. Change or remove it. lab.toml has{}",
                      task.name, clause.bracketed[0],
                      clause.limit.empty() ? "" : " with the limit " + clause.limit,
                      known.empty() ? " no budget for this task" : ":" + join(known, ";")));
    }
  }

  void check_points(const Task& task) {
    int for_results = task.points;
    for (const Budget& budget : task.budgets) for_results -= budget.points;
    const bool has_own = says(task, [&](const Clause& clause, bool is_own) {
      return is_own && gives_task_points(clause, task);
    });
    const auto gives_these = [&](const Clause& clause, bool is_own) {
      if (!has_own) {
        return gives_points(clause, task.points) ||
               (is_own && has_figure(clause.numbers, task.points));
      }
      // As in "60 points for the right result".
      const bool is_part = contains(clause.words, "for") && has_figure(clause.points, for_results);
      return is_own && (has_figure(clause.points, task.points) || is_part);
    };
    if (says(task, gives_these) || (task.challenge && !has_own)) return;
    add(line_about(task), fmt::format("should give `{}` {}, as lab.toml does", task.name,
                                      plural(task.points, "point")));
  }

  bool gives_limit(const Task& task, const Budget& budget, double limit) const {
    return says(task, [&](const Clause& clause, bool is_own) {
      return has_figure(clause.numbers, limit) && (is_own || shares_word(clause, budget));
    });
  }

  /// As in "the same budgets as task 2".
  bool repeats_other_task(const Task& task, const Budget& budget, double limit) const {
    const auto refers = [&](const Clause& clause, bool is_own) {
      return is_own && std::ranges::any_of(clause.words, [](const std::string& word) {
               return contains({"same", "as", "s"}, word);
             });
    };
    for (const Task& other : lab_.tasks) {
      for (const Budget& its : other.budgets) {
        if (its.name == budget.name && has_figure(limits_of(its), limit) &&
            gives_limit(other, its, limit) && says(task, refers)) {
          return true;
        }
      }
    }
    return false;
  }

  void check_budget(const Task& task, const Budget& budget) {
    // Such a value comes from the test, as in "launch the blocks that the caller asks for".
    if (budget.required && budget.min == budget.max) return;
    const auto is_given = [&](double limit) {
      return gives_limit(task, budget, limit) || repeats_other_task(task, budget, limit);
    };
    const auto gives_cost = [&](const Clause& clause, bool is_own) {
      return (gives_points(clause, budget.points) || has_figure(clause.numbers, budget.points)) &&
             (is_own || shares_word(clause, budget));
    };
    if (std::ranges::all_of(limits_of(budget), is_given) &&
        (!gives_costs_ || budget.points == 0 || says(task, gives_cost))) {
      return;
    }
    add(line_about(task), fmt::format("should give `{}` this budget of lab.toml: {}", task.name,
                                      budget_text(budget)));
  }

  const Lab& lab_;
  std::vector<Passage> passages_;
  std::vector<std::string> problems_;
  Tasks listed_;  ///< Those that are a passage's subject. One alone is no list.
  // A README may leave out each of these, but then for every task.
  bool gives_points_ = false, gives_limits_ = false, gives_costs_ = false;
};

}  // namespace

ReadmeReport compare_readme(const Lab& lab, const std::string& readme) {
  return ReadmeCheck(lab, readme).run();
}

}  // namespace gpulab::tool
