// The nvcc that `gpulab exec` puts on the PATH. It turns nvcc's command line into gpulab-simcc's.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "architectures.hpp"
#include "command_line.hpp"
#include "host_compiler.hpp"

namespace nvcc {
namespace {

// Build systems look for the first line's start, and for the release.
constexpr const char* version =
    "nvcc: NVIDIA (R) Cuda compiler driver, as gpulab's simulator stands in for it\n"
    "docs/other-courses.md lists its options.\n"
    "Cuda compilation tools, release 13.0, V13.0.0\n";

/// CMake reads the toolkit's folders, the host linker and the default architecture from this.
void describe_toolkit() {
  const std::string libraries = fmt::format("\"-L{}/lib64\"", toolkit);
  fmt::print(stderr,
             "#$ TOP={0}\n#$ NVVMIR_LIBRARY_DIR={0}/nvvm/libdevice\n#$ INCLUDES=\"-I{0}/include\"\n"
             "#$ LIBRARIES={1}\n#$ gpulab-simcc -arch compute_{3}\n"
             "#$ \"{2}\" {1} -lcudadevrt -lcudart_static\n",
             toolkit, libraries, fmt::format("{}/bin/g++", toolkit),
             std::getenv("GPULAB_GPU") != nullptr ? native_architecture() : 75);
}

class Driver {
 public:
  explicit Driver(CommandLine line) : line_(std::move(line)) {}

  [[nodiscard]] bool run() const {
    if (line_.inputs.empty()) throw std::runtime_error("no input file");
    switch (line_.phase) {
      case Phase::Link:
        return link(output_or("a.out"));
      case Phase::Run:
        return link(output_or("a.out")) &&
               start(Words{fs::absolute(output_or("a.out"))} + line_.run_arguments);
      case Phase::DeviceLink:  // The host's linker does all of it.
        return start({real_compiler, "-c", "-xc", "/dev/null", "-o", output_or("a_dlink.o")});
      case Phase::Archive:
        return archive();
      default:
        if (line_.inputs.size() > 1 && !line_.output.empty())
          throw std::runtime_error("-o takes one input file, unless they are linked");
        return std::ranges::all_of(line_.inputs, [&](const auto& input) { return compile(input); });
    }
  }

 private:
  [[nodiscard]] bool start(const Words& command) const {
    return line_.dry_run || succeeds(command);
  }

  [[nodiscard]] bool build(const Words& words) const {
    return start(Words{simcc, "--as-nvcc", "--estimate"} + card_options(line_.architectures) +
                 line_.options + words);
  }

  [[nodiscard]] std::string output_or(const fs::path& usual) const {
    return line_.output.empty() ? (line_.output_folder / usual).string() : line_.output;
  }

  [[nodiscard]] Words depfile_for(fs::path output) const {
    if (!line_.writes_depfile) return {};
    return {"--depfile",
            line_.depfile.empty() ? output.replace_extension(".d").string() : line_.depfile};
  }

  [[nodiscard]] bool link(const std::string& program) const {
    if (line_.shared) refuse_shared_library();
    return build(Words{"-o", program} + depfile_for(program) + line_.inputs);
  }

  [[nodiscard]] bool compile(const fs::path& input) const {
    const fs::path object = input.filename().replace_extension(".o");
    const std::string text = line_.output.empty() ? "-" : line_.output;
    if (line_.phase == Phase::Preprocess) return build({"-E", input, "-o", text});
    if (line_.phase == Phase::Compile)
      return build(Words{"-c", input, "-o", output_or(object)} + depfile_for(output_or(object)));
    const bool has_target = std::ranges::count(line_.options, "-MT") > 0;
    return build(Words{"-E", input, "-o", "/dev/null", "--depfile",
                       line_.depfile.empty() ? text : line_.depfile} +
                 (has_target ? Words() : Words{"-MT", line_.output_folder / object}));
  }

  [[nodiscard]] bool archive() const {
    const std::string library = output_or("a.a");
    Words members;
    Words temporary;
    bool built = true;
    for (const fs::path input : line_.inputs) {
      members.push_back(input);
      if (input.extension() == ".o") continue;
      members.back() = fmt::format("{}.{}.o", library, members.size());
      temporary.push_back(members.back());
      built = built && build({"-c", input, "-o", members.back()});
    }
    if (built && !line_.dry_run) fs::remove(library);
    built = built && start(Words{"ar", "qcs", library} + members);
    for (const std::string& object : temporary) fs::remove(object);
    return built;
  }

  CommandLine line_;
};

/// A compiler cache that goes by the name of g++ would otherwise find ours, and call it back.
void remove_own_folder_from_path() {
  const char* old = std::getenv("PATH");
  std::istringstream folders(old != nullptr ? old : "");
  std::string kept;
  std::error_code absent;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!fs::equivalent(folder, fs::path(toolkit) / "bin", absent)) kept += ':' + folder;
  }
  if (!kept.empty()) setenv("PATH", &kept[1], 1);
}

bool run(const fs::path& program, const Words& words) {
  remove_own_folder_from_path();
  if (program.string().ends_with("++")) return run_host_compiler(words);
  if (program.filename() == "__nvcc_device_query") {
    fmt::print("{}", native_architecture());
    return true;
  }
  const CommandLine line = parse_command_line(words);
  if (line.phase == Phase::Version) {
    fmt::print("{}", version);
    return true;
  }
  if (line.verbose) describe_toolkit();
  return Driver(line).run();
}

}  // namespace
}  // namespace nvcc

int main(int argc, char** argv) {
  try {
    return nvcc::run(argv[0], {argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s (gpulab): %s\n", program_invocation_short_name, error.what());
    return 2;
  }
}
