// The command line. CLI11 is slow to compile, so it is used in this file only.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <list>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command_spec.hpp"
#include "cli/commands.hpp"
#include "cli/examples.hpp"
#include "cli/opencl_devices.hpp"
#include "cli/terminal.hpp"

namespace gpulab::cli {
namespace {

using Args = std::vector<std::string>;

/// CLI11 would take "-1" and "0x10", and would name neither the range nor the cause.
std::int64_t whole_number(const std::string& option, const std::string& text, std::int64_t least,
                          std::int64_t most) {
  const bool is_digits = !text.empty() && text.size() < 19 &&
                         text.find_first_not_of("0123456789") == std::string::npos;
  if (!is_digits || std::stoll(text) < least || std::stoll(text) > most) {
    throw tool::Error(option + " takes a whole number from " + std::to_string(least) + " to " +
                      std::to_string(most) + ", not `" + text + "`");
  }
  return std::stoll(text);
}

/// One command's arguments.
class Parser {
 public:
  Parser(CLI::App& app, const char* name, const char* group, const char* help)
      : command_(app.add_subcommand(name, help)->group(group)) {}

  CLI::Option* text(const char* name, const char* type, std::string& value, const char* help) {
    return command_->add_option(name, value, help)->type_name(type);
  }

  CLI::Option* flag(const char* name, bool& value, const char* help) {
    return command_->add_flag_callback(
        name, [&value] { value = true; }, help);
  }

  void flag(const char* name, std::string& value, const char* help) {
    command_->add_flag_callback(
        name, [&value] { value = "yes"; }, help);
  }

  void repeated(const char* name, const char* type, Args& values, const char* help) {
    each(name, type, help, [&values](const std::string& text) {
      values.push_back(text);
    })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void lines(const char* name, const char* type, std::string& lines, const char* help) {
    each(name, type, help, [&lines](const std::string& text) {
      lines += text + '\n';
    })->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void choice(const char* name, const Args& choices, std::string& value, const char* help) {
    each(name, tool::join(choices, "|"), help, [=, &value](const std::string& text) {
      if (!tool::contains(choices, text)) {
        throw tool::Error(std::string(name) + " takes " + tool::join(choices, " or ") + ", not `" +
                          text + "`");
      }
      value = text;
    });
  }

  template <typename Number>
  void number(const char* name, Number& value, std::int64_t least, std::int64_t most,
              const char* help) {
    each(name, "N", help, [=, &value](const std::string& text) {
      value = static_cast<Number>(whole_number(name, text, least, most));
    });
  }

  void number(const char* name, std::string& value, std::int64_t least, std::int64_t most,
              const char* help) {
    each(name, "N", help, [=, &value](const std::string& text) {
      value = std::to_string(whole_number(name, text, least, most));
    });
  }

  CLI::Option* lab(std::string& value) {
    return text("LAB", "", value, "A lab's number, name or folder");
  }

  void work_folder(bool& solution, std::string& from, Args& tasks) {
    flag("--solution", solution, "Take the reference solution")
        ->excludes(text("--from", "DIR", from, "Take the task files from this folder"));
    repeated("--task", "NAME", tasks, "Only this task; may be repeated");
  }

  void outputs(std::string& json, std::string& report) {
    text("--json", "FILE", json, "Write the results as JSON");
    text("--report", "FILE.html", report, "Write a page with the findings and each line's cost");
  }

  void footer(const char* text) { command_->footer(text); }
  bool chosen() const { return command_->parsed(); }

 private:
  CLI::Option* each(const char* name, const std::string& type, const char* help,
                    const std::function<void(const std::string&)>& take) {
    const auto take_all = [take](const Args& values) {
      std::for_each(values.begin(), values.end(), take);
      return true;
    };
    return command_->add_option(name, take_all, help)->type_name(type);
  }

  CLI::App* command_;
};

constexpr std::int64_t seconds_per_day = 86400;

Parser add_check(CLI::App& app, CheckOptions& options) {
  Parser check(app, "check", students, "Score your work on a lab");
  check.text("LAB", "", options.lab,
             "A lab's number, name or folder. By default, the one you are in");
  check.work_folder(options.solution, options.from, options.tasks);
  check.choice("--device", {"sim", "gpu"}, options.device,
               "sim: the simulator alone. gpu: a GPU too, as is the default if there is one");
  check.text("--opencl-device", "DEVICE", options.opencl_device, opencl_device_help);
  check.number("--seed", options.seed, 0, largest_seed, "Choose the tests' random inputs");
  check.flag("--nvcc", options.nvcc, "Also compile with nvcc, which needs no GPU");
  check.flag("--watch", options.watch, "Check again whenever a file is saved");
  check.outputs(options.json, options.report);
  return check;
}

Parser add_run(CLI::App& app, RunOptions& options) {
  tool::RunSettings& settings = options.settings;
  Parser run(app, "run", students, "Run any CUDA program on the simulator");
  run.text("FILE", "", settings.file, "The program's .cu file")->required();
  run.repeated("-I", "DIR", settings.include_folders, "Look for headers here too");
  run.repeated("-D", "NAME[=VALUE]", settings.definitions, "Define a macro");
  run.flag("--counters", options.counters, "Show the counted work of each launch and line");
  run.flag("--gdb", settings.gdb, "Build for debugging and start gdb");
  run.number("--seed", settings.seed, 0, largest_seed, "Shuffle the order of blocks and warps");
  run.number("--max-steps", settings.max_steps, 1, 1'000'000'000'000'000,
             "Call a block endless after this many steps");
  run.number("--timeout", settings.timeout_seconds, 1, seconds_per_day, "Stop after N seconds");
  run.outputs(options.json, options.report);
  run.footer("What follows -- goes to the program.");
  return run;
}

/// A command that is described as data, with the values that parsing gives it.
struct Described {
  Described(CLI::App& app, CommandSpec description)
      : spec(std::move(description)), parser(app, spec.name, spec.group, spec.help) {
    for (const OptionSpec& option : spec.options) {
      std::string& value = values[option.key()];
      if (!option.choices.empty()) {
        parser.choice(option.name, option.choices, value, option.help);
      } else if (option.most > 0) {
        parser.number(option.name, value, option.least, option.most, option.help);
      } else if (option.repeated) {
        parser.lines(option.name, option.type, value, option.help);
      } else if (option.is_flag()) {
        parser.flag(option.name, value, option.help);
      } else {
        parser.text(option.name, option.type, value, option.help)->required(option.required);
      }
    }
    parser.footer(spec.footer);
  }

  int run(const Args& passed_on) {
    std::erase_if(values, [](const auto& each) { return each.second.empty(); });
    return spec.run({spec.name, values, passed_on});
  }

  CommandSpec spec;
  Parser parser;
  std::map<std::string, std::string> values;
};

std::list<Described> add_described(CLI::App& app) {
  std::list<Described> commands;
  for (const auto& group : {view_commands(), notes_commands(), handout_commands(),
                            classroom_commands(), cluster_commands()}) {
    for (const CommandSpec& spec : group) commands.emplace_back(app, spec);
  }
  return commands;
}

void add_examples(CLI::App& app, const std::string& command) {
  const std::string footer = app.get_footer();
  app.footer(examples_of(command) + (footer.empty() ? "" : "\n\n" + footer));
}

void require_known_command(CLI::App& app, const std::string& word) {
  Args names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (!word.starts_with('-') && !tool::contains(names, word)) {
    throw tool::Error("there is no command `" + word + "`. " + tool::suggest(word, names));
  }
}

int dispatch(Args words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  const Args passed_on(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app("A course in GPU programming that needs no GPU.", own_command());
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0, all is well; 1, points lost or an error found; 2, wrong usage or a\n"
      "fault of the environment. COMMAND --help lists a command's options.");
  CheckOptions check_options;
  RunOptions run_options;
  ProveOptions prove_options;
  std::string lab;
  std::string task;
  bool force = false;

  const Parser check = add_check(app, check_options);
  const Parser run = add_run(app, run_options);
  Parser list(app, "list", students, "Show the labs and how far you have got");
  list.lab(lab);
  Parser hint(app, "hint", students, "Show the next hint for a task");
  hint.lab(lab)->required();
  hint.text("TASK,--task", "", task, "By default, the first task that is not done");
  const Parser doctor(app, "doctor", students, "Say what works on this machine");
  std::list<Described> described = add_described(app);
  Parser test(app, "test", authors, "Run the project's own tests, or those of one lab");
  test.lab(lab);
  test.footer("What follows -- goes to ctest.");
  Parser prove(app, "prove", authors, "Show that a lab accepts right answers and no others");
  prove.lab(prove_options.lab)->required();
  prove.choice("--only", {"simulator", "nvcc"}, prove_options.part, "Do one half of the proof");
  prove.number("--seed", prove_options.seed, 0, largest_seed, "Choose the tests' random inputs");
  Parser skeleton(app, "skeleton", authors, "Write a lab's skeletons from its solutions");
  skeleton.lab(lab)->required();
  skeleton.flag("--force", force, "Overwrite a file even if it seems to hold someone's work");

  app.set_version_flag("--version", "gpulab " GPULAB_VERSION, "Print the version and exit");
  add_examples(app, "");
  for (CLI::App* command : app.get_subcommands({})) add_examples(*command, command->get_name());

  if (words.empty()) {
    std::cerr << app.help();
    return 2;
  }
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  require_known_command(app, words.front());
  try {
    app.parse(Args(words.rbegin(), words.rend()));
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    const std::string command = words.front().starts_with('-') ? "" : " " + words.front();
    throw tool::Error(std::string(error.what()) + "\nSee: " + own_command() + command + " --help");
  }

  const auto chosen = std::find_if(described.begin(), described.end(),
                                   [](const Described& each) { return each.parser.chosen(); });
  const bool passes_on =
      chosen != described.end() ? chosen->spec.passes_on : run.chosen() || test.chosen();
  if (!passed_on.empty() && !passes_on) {
    throw tool::Error("`" + words.front() + "` takes no arguments after --");
  }
  if (std::getenv("GPULAB_PARSE_ONLY") != nullptr) return 0;

  run_options.settings.arguments = passed_on;
  if (chosen != described.end()) return chosen->run(passed_on);
  if (run.chosen()) return run_command(run_options);
  if (test.chosen()) return test_command(lab, passed_on);
  if (check.chosen()) return check_command(check_options);
  if (list.chosen()) return list_command(lab);
  if (hint.chosen()) return hint_command(lab, task);
  if (doctor.chosen()) return doctor_command();
  if (prove.chosen()) return prove_command(prove_options);
  return skeleton_command(lab, force);
}

}  // namespace
}  // namespace gpulab::cli

int main(int argc, char** argv) {
  try {
    return gpulab::cli::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "gpulab: " << error.what() << '\n';
    return 2;
  }
}
