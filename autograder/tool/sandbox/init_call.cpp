#include "sandbox/init_call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/diagnosis.hpp"
#include "sandbox/init/protocol.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {
namespace {

/// Takes sandbox-init's report apart.
class Report {
 public:
  explicit Report(std::string_view text) : rest_(text.substr(sandbox_init::greeting.size())) {}

  long number() {
    const std::size_t end = rest_.find_first_of(" \n");
    if (end == rest_.npos) throw Error("the sandbox's report was cut short");
    const long value = std::stol(std::string(rest_.substr(0, end)));
    rest_.remove_prefix(end + 1);
    return value;
  }

  std::optional<std::string_view> part() {
    const long size = number();
    if (size < 0) return std::nullopt;
    if (size > std::ssize(rest_)) throw Error("the sandbox's report was cut short");
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }

 private:
  std::string_view rest_;
};

Outcome unpack_report(const Command& command, std::string_view text) {
  Report report(text);
  Outcome outcome;
  outcome.ending = static_cast<Ending>(report.number());
  outcome.code = static_cast<int>(report.number());
  outcome.output = report.part().value_or("");
  const std::optional<std::string_view> journal = report.part();
  if (journal && !command.journal.empty()) write_file(command.folder / command.journal, *journal);
  for (const std::string& name : command.outputs) {
    const std::optional<std::string_view> bytes = report.part();
    if (!bytes) continue;
    write_file(command.folder / name, *bytes);
    if (name == sandbox_init::program_name)
      fs::permissions(command.folder / name, fs::perms::owner_all);
  }
  return outcome;
}

std::vector<std::string> limit_words(const Command& command) {
  const auto or_else = [](std::size_t bytes, std::size_t usual_mebibytes) {
    return std::to_string(bytes > 0 ? bytes : usual_mebibytes << 20);
  };
  const Limits& limits = command.limits;
  return {std::to_string(limits.cpu_seconds), std::to_string(limits.wall_seconds),
          or_else(limits.output_bytes, 1),    or_else(limits.memory_bytes, 2048),
          or_else(limits.file_bytes, 128),    std::to_string(command.allowances.processes),
          join(command.allowances.calls, ",")};
}

}  // namespace

fs::path sandbox_init_path() { return build_folder() / "bin/gpulab-sandbox-init"; }

InitCall::InitCall(const Command& command, fs::path folder, fs::path inputs)
    : command_(command), folder_(std::move(folder)), inputs_(std::move(inputs)) {}

std::string InitCall::moved(const fs::path& word) const {
  if (!command_.journal.empty() && word == command_.folder / command_.journal) {
    return fmt::format("/proc/self/fd/{}", sandbox_init::journal_descriptor);
  }
  const std::vector<fs::path>& inputs = command_.inputs;
  if (const auto input = std::ranges::find(inputs, word); input != inputs.end()) {
    // They are numbered, since two may have one name.
    return inputs_ / fmt::format("{}-{}", input - inputs.begin(), word.filename().string());
  }
  const bool in_folder = !command_.folder.empty() && word.parent_path() == command_.folder;
  return in_folder ? folder_ / word.filename() : word;
}

Outcome InitCall::run(Command start) const {
  std::vector<std::string>& words = start.arguments;
  for (const std::string& limit : limit_words(command_)) words.push_back(limit);
  words.insert(words.end(), command_.outputs.begin(), command_.outputs.end());
  words.emplace_back("--");
  for (const std::string& argument : command_.arguments) words.push_back(moved(argument));
  // sandbox-init keeps the time. This limit is for sandbox-init itself.
  start.limits = {.wall_seconds = most_slowdown * command_.limits.wall_seconds + 120};
  start.cancelled = command_.cancelled;

  const Outcome sandbox = run_process(start);
  if (sandbox.ending == Ending::cancelled) return {Ending::cancelled};
  if (!sandbox.succeeded() || !sandbox.output.starts_with(sandbox_init::greeting)) {
    const bool explained =
        !sandbox.output.empty() && !sandbox.output.starts_with(sandbox_init::greeting);
    throw Error(explained ? std::string(trim(output_tail(sandbox.output)))
                          : "something outside stopped the sandbox");
  }
  Outcome outcome = unpack_report(command_, sandbox.output);
  require_not_killed(outcome);
  return outcome;
}

}  // namespace gpulab::tool
