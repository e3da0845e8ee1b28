// CLI11 is slow to compile, so it is used in this file only.
#include "cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/examples.hpp"
#include "cli/terminal.hpp"

namespace gpulab::cli {
namespace {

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

int parse_and_run(Args words, const std::vector<Subcommand>& commands) {
  const auto dashes = std::ranges::find(words, "--");
  const Args rest(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app("A course in GPU programming that needs no GPU.", own_command());
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0, success; 1, points lost or an error found; 2, wrong usage or a\n"
      "system problem. COMMAND --help lists a command's options.");
  std::vector<Parser> parsers(commands.size(), Parser(app));
  for (std::size_t i = 0; i < commands.size(); ++i) commands[i].declare(parsers[i]);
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

  std::size_t chosen = 0;
  while (!parsers.at(chosen).is_chosen()) ++chosen;
  parsers[chosen].finish(rest);
  return std::getenv("GPULAB_PARSE_ONLY") != nullptr ? 0 : commands[chosen].run();
}

}  // namespace

void Parser::Option::required() const { option_->required(); }
void Parser::Option::excludes(Option other) const { option_->excludes(other.option_); }

void Parser::command(const char* name, const char* group, const char* help) {
  command_ = program_.add_subcommand(name, help)->group(group);
}

void Parser::footer(const char* text) { command_->footer(text); }

Parser::Option Parser::flag(const char* name, bool& value, const char* help) {
  const auto set = [&value] { value = true; };
  return Option(command_->add_flag_callback(name, set, help));
}

void Parser::repeated(const char* name, const char* type, Args& values, const char* help) {
  const auto take = [&values](const Args& given) {
    values = given;
    return true;
  };
  command_->add_option(name, take, help)
      ->type_name(type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

Parser::Option Parser::several(const char* name, Args& values, const char* help) {
  return Option(command_->add_option(name, values, help)->type_name(""));
}

void Parser::list(const char* name, const char* type, Args& values, const char* help) {
  const auto take = [name, &values](const Args& given) {
    values = tool::split_list(tool::join(given, ","));
    if (values.empty()) throw tool::Error(std::string(name) + " was given an empty value");
    return true;
  };
  command_->add_option(name, take, help)
      ->type_name(type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Parser::choice(const char* name, const Args& choices, std::string& value, const char* help) {
  add(name, tool::join(choices, "|"), help, [=, &value](const std::string& text) {
    if (!tool::contains(choices, text)) {
      throw tool::Error(std::string(name) + " takes " + tool::join(choices, " or ") + ", not `" +
                        text + "`");
    }
    value = text;
  });
}

Parser::Option Parser::lab(std::string& value) {
  return text("LAB", "", value, "A lab's number, name or folder");
}

void Parser::refuse_if(std::function<bool()> is_wrong, std::string message) {
  refusals_.push_back({std::move(is_wrong), std::move(message)});
}

bool Parser::is_chosen() const { return command_->parsed(); }

void Parser::finish(const Args& rest) const {
  if (rest_ != nullptr) {
    *rest_ = rest;
  } else if (!rest.empty()) {
    throw tool::Error("`" + command_->get_name() + "` takes no arguments after --");
  }
  for (const Refusal& refusal : refusals_) {
    if (refusal.is_wrong()) throw tool::Error(refusal.message);
  }
}

Parser::Option Parser::add(const char* name, const std::string& type, const char* help,
                           const std::function<void(const std::string&)>& take) {
  const auto take_first = [take](const Args& given) {
    take(given.front());
    return true;
  };
  return Option(command_->add_option(name, take_first, help)->type_name(type));
}

// CLI11 would take "-1" and "0x10", and would name neither the range nor the cause.
std::int64_t Parser::whole_number(const std::string& name, const std::string& text,
                                  std::int64_t least, std::int64_t most) {
  const bool is_digits = !text.empty() && text.size() < 19 &&
                         text.find_first_not_of("0123456789") == std::string::npos;
  if (!is_digits || std::stoll(text) < least || std::stoll(text) > most) {
    throw tool::Error(name + " takes a whole number from " + std::to_string(least) + " to " +
                      std::to_string(most) + ", not `" + text + "`");
  }
  return std::stoll(text);
}

int run_program(const Args& arguments, const std::vector<Subcommand>& commands) {
  try {
    return parse_and_run(arguments, commands);
  } catch (const std::exception& error) {
    std::cerr << "gpulab: " << error.what() << '\n';
    return 2;
  }
}

}  // namespace gpulab::cli
