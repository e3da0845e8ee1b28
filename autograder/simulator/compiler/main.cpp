// gpulab-simcc: compiles CUDA source for the simulator. Exits 0 when done, 1 when the source is
// at fault, and 2 when the command line or the environment is.
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "options.hpp"
#include "own_sources.hpp"
#include "places.hpp"
#include "rewriter.hpp"
#include "slips.hpp"
#include "support/json.hpp"
#include "support/scratch_folder.hpp"
#include "support/spawn.hpp"
#include "support/wording.hpp"
#include "symbols.hpp"
#include "unsupported.hpp"

namespace simcc {
namespace {

namespace fs = std::filesystem;
using sim::ScratchFolder;
using Command = std::vector<std::string>;

Command operator+(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Its standard error goes to the file `messages`, if one is named.
bool run(const Command& command, const std::string& messages = "") {
  const int file = messages.empty() ? -1 : creat(messages.c_str(), S_IRUSR | S_IWUSR);
  const pid_t child = sim::spawn(command, STDOUT_FILENO, file >= 0 ? file : STDERR_FILENO);
  if (file >= 0) close(file);
  if (child < 0) {
    throw std::runtime_error(fmt::format("cannot start {}: {}", command[0], std::strerror(errno)));
  }
  return sim::wait_for_success(child);
}

void write_file(const fs::path& path, const std::string& text, std::ios::openmode mode = {}) {
  std::ofstream file(path, std::ios::binary | mode);
  if (!(file << text << std::flush)) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

// On arm64, `char` has no sign, and an integer divided by zero is zero, with no signal.
Command as_on_x86() {
#ifdef __x86_64__
  return {};
#else
  return {"-fsigned-char", "-fsanitize=integer-divide-by-zero"};
#endif
}

/// The rest would change how the source is instrumented, or warn of what the rewriter adds.
Command host_flags_for_cuda(const Options& options) {
  Command kept;
  for (const std::string& flag : options.host) {
    for (const char* start : {"-fopenmp", "-pthread", "-fpermissive", "-ftemplate-depth", "-march",
                              "-mavx", "-msse", "-mfma", "-w", "-D", "-U", "-I"}) {
      if (flag.starts_with(start)) kept.push_back(flag);
    }
  }
  return kept;
}

Command compiler(const Options& options) {
  const Command language = {
      places::compiler,  "-std=gnu++20",      "-Wno-volatile",        "-Wno-register",
      "-fmax-errors=10", "-ffp-contract=off", "-fno-strict-aliasing", "-fwrapv",
      "-fPIE",           "-fno-plt",          "-fno-stack-protector", "-fstack-clash-protection",
      "-Wno-psabi"};
  // The compiler reports each load and store to ThreadSanitizer's hooks, which are ours.
  const Command hooks = {"-fsanitize=thread,alignment,bounds,shift-exponent,float-cast-overflow",
                         "--param=tsan-distinguish-volatile=1",
                         "--param=tsan-instrument-func-entry-exit=0", "-fno-builtin"};
  // Without these, -O1 splits vector accesses, drops or hoists others, and duplicates code.
  const Command faithful = {"-fno-tree-sra",      "-fno-ipa-reference-addressable",
                            "-fno-ipa-reference", "-fno-tree-sink",
                            "-fno-tree-loop-im",  "-fno-thread-jumps",
                            "-fno-tree-ch",       "-fno-tree-dominator-opts",
                            "-flifetime-dse=1"};
  // The alignment checks tell which accesses are members of a vector, so none may be left out.
  const Command unproved = {"-fno-tree-bit-ccp"};
  // gdb is told of threadIdx and its kin even if the source does not use them.
  const Command level =
      options.debug ? Command{"-O0", "-gdwarf-4", "-g2", "-fno-eliminate-unused-debug-symbols"}
                    : Command{"-O1", "-gdwarf-4", "-g1"};
  // Collecting garbage would walk the whole precompiled header.
  const Command quick = {"--param=ggc-min-heapsize=524288"};
  return language + as_on_x86() + hooks + level + faithful + unproved + quick +
         host_flags_for_cuda(options);
}

/// For source in any language.
Command macros_and_headers(const Options& options) {
  Command command = options.preprocessor + Command{"-DGPULAB_SIMULATOR=1"};
  if (options.as_nvcc) {
    command = command + Command{"-D__NVCC__", "-D__CUDACC_VER_MAJOR__=13",
                                "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0"};
  }
  for (const char* folder : {places::headers, places::alias_headers, places::unsupported_headers}) {
    command = command + Command{"-isystem", folder};
  }
  // The toolkit's Thrust is the fallback when the system has none.
  if (fs::exists(places::toolkit_thrust))
    command = command + Command{"-idirafter", places::toolkit_thrust};
  return command;
}

Command preprocessor(const Options& options) {
  Command command = compiler(options) +
                    Command{"-DGPULAB_SIM_SOURCE=1", "-U_FORTIFY_SOURCE", "-U__SANITIZE_THREAD__"};
  // No precompiled header mentions this macro, so one serves every architecture.
  if (options.make_pch.empty()) {
    const int architecture = options.architecture != 0 ? options.architecture : 75;
    command.push_back(fmt::format("-D__CUDA_ARCH__={}0", architecture));
    if (architecture == 90) command.emplace_back("-D__CUDA_ARCH_FEAT_SM90_ALL=1");  // as for sm_90a
  }
  return command + macros_and_headers(options);
}

Command dependency_options(const Options& options) {
  if (options.depfile.empty()) return {};
  const bool has_target = !options.dependencies.empty() && options.dependencies[0] == "-MT";
  return Command{"-MD", "-MF", options.depfile} + options.dependencies +
         (has_target ? Command() : Command{"-MQ", options.output});
}

// The C library is not instrumented, so calls that touch memory go to the runtime first.
Command redirections() {
  Command command = {"objcopy"};
  for (const char* name :
       {"memcpy", "memmove", "memset", "printf", "__assert_fail", "malloc", "calloc", "realloc",
        "aligned_alloc", "posix_memalign", "free", "_Znwm", "_Znam", "_ZdlPv", "_ZdlPvm", "_ZdaPv",
        "_ZdaPvm", "clock", "__sanitizer_annotate_contiguous_container"}) {
    command.push_back(fmt::format("--redefine-sym={0}=gpulab_sim_{0}", name));
  }
  return command;
}

void explain(const Unsupported& use, const Options& options) {
  const std::string message = fmt::format(sim::unsupported_message, use.feature);
  if (options.events.empty()) {
    fmt::print(stderr, "{}:{}: {}\n{}\n", use.file, use.line, message, sim::unsupported_advice);
    return;
  }
  write_file(options.events,
             fmt::format(R"({{"event":"finding","kind":"unsupported","severity":"error",)"
                         R"("message":{},"advice":{},)"
                         R"("locations":[{{"file":{},"line":{},"note":"first used here"}}]}})"
                         "\n",
                         sim::json_string(message), sim::json_string(sim::unsupported_advice),
                         sim::json_string(use.file), use.line),
             std::ios::app);
}

/// The tool knows such an error by the `help` line after it.
void explain(const Slip& slip, const Tokens& tokens) {
  const Token& token = tokens[slip.token];
  fmt::print(stderr, "{0}:{1}: error: {2}\n{0}:{1}: help: {3}\n", tokens.files()[token.file].name(),
             token.line, slip.message, slip.advice);
}

/// Shows the compiler's messages, unless there are plainer words for why it fails.
bool run_compiler(const Command& command, const std::string& preprocessed, const Options& options,
                  const ScratchFolder& scratch) {
  const bool succeeded = run(command, scratch.file("messages"));
  const std::string messages = read_file(scratch.file("messages"));
  const Tokens tokens(succeeded ? std::string_view() : preprocessed);
  if (const auto slip = find_slip(tokens, messages)) {
    explain(*slip, tokens);
  } else if (const auto use = succeeded ? std::nullopt : find_unsupported(tokens, messages)) {
    explain(*use, options);
  } else {
    std::fputs(messages.c_str(), stderr);
  }
  return succeeded;
}

// Every compile would instantiate all of <cmath>'s special functions, such as std::cyl_bessel_j.
// So the precompiled header leaves them out, and a source that may name one gets them afterwards.
constexpr const char* special_functions_guard = "_GLIBCXX_BITS_SPECFUN_H";

bool may_name_special_function(const Tokens& tokens) {
  const std::string_view text = tokens.source();
  for (const std::string_view part :
       {"airy_", "betaf", "betal", "cyl_", "ellint_", "expint", "hermite", "hyperg", "laguerre",
        "legendre", "riemann_zeta", "sph_"}) {
    // With Thrust there is a megabyte of text, which find() is slow to search.
    if (memmem(text.data(), text.size(), part.data(), part.size()) != nullptr) return true;
  }
  for (int i = 0; i < tokens.size(); ++i) {  // Nearly always, `beta` is a variable.
    if (tokens[i] == "beta" && (tokens[i - 1] == "::" || tokens[i + 1].is_any({"(", "<"})))
      return true;
  }
  return false;
}

/// `setup` is read after CUDA's headers, and before the source.
bool preprocess(const std::string& source, const std::string& output, const Options& options,
                const ScratchFolder& scratch, const std::string& setup = "") {
  Command command = preprocessor(options) + Command{"-E", "-x", "c++", source, "-o", output};
  const Command prelude =
      options.pch.empty() || options.debug
          ? Command{"-include", places::prelude}
          : Command{"-fpch-preprocess", "-include", options.pch + "/prelude.hpp"};
  command.insert(command.begin() + 1, prelude.begin(), prelude.end());  // before any other -include
  if (!setup.empty()) {
    write_file(scratch.file("setup.hpp"), setup);
    command = command + Command{"-include", scratch.file("setup.hpp")};
  } else {
    command = command + dependency_options(options);
  }
  return run(command);
}

// Thrust's headers must not see nvcc's macros, and remove them. Once they have all been read, the
// program can have the macros back.
std::string thrust_first(const OwnSources& own) {
  return "#pragma push_macro(\"__CUDACC__\")\n#pragma push_macro(\"__CUDA_ARCH__\")\n" +
         own.thrust_includes() +
         "#pragma pop_macro(\"__CUDACC__\")\n#pragma pop_macro(\"__CUDA_ARCH__\")\n";
}

// It runs before the program's variables are initialised, which may allocate.
std::string start_up_code(const Options& options) {
  std::string calls = options.estimates ? "use_estimates();" : "";
  if (!options.card.empty())
    calls += fmt::format("use_card(\"{}\", {});", options.card, options.architecture);
  if (calls.empty()) return "";
  return "\n__attribute__((constructor(101))) static void gpulab_start_up() { "
         "using namespace ::gpulab_sim::abi; " +
         calls + " }\n";
}

std::string language_of(const fs::path& source, const Options& options) {
  if (!options.language.empty()) return options.language;
  const std::string ending = source.extension();
  return ending == ".c"                                            ? "c"
         : ending == ".cpp" || ending == ".cc" || ending == ".cxx" ? "c++"
                                                                   : "cu";
}

void finish_instrumented(const std::string& object, const Options& options) {
  if (!fs::is_regular_file(object)) return;  // such as /dev/null
  const auto is_for_host = [&](const auto& input) { return language_of(input, options) != "cu"; };
  std::string bytes = with_library_symbols_hidden(read_file(object));
  if (options.as_nvcc || std::ranges::any_of(options.inputs, is_for_host))
    bytes = with_inline_functions_strong(std::move(bytes));
  write_file(object, bytes);
  const bool is_one_of_several = options.as_nvcc || options.inputs.size() > 1;
  const Command variables = is_one_of_several ? own_device_variables(bytes) : Command();
  if (!run(redirections() + variables + Command{object}))
    throw std::runtime_error("objcopy failed");
}

/// As with nvcc, a C or C++ file goes to the host compiler as it is, so its accesses are not seen.
/// But some of our headers are C++20, and those of libraries reach device memory only through the
/// hooks.
bool compile_for_host(const std::string& source, const std::string& object, const Options& options,
                      const ScratchFolder& scratch) {
  const std::string language = language_of(source, options);
  Command flags = options.host + macros_and_headers(options);
  if (language == "c")
    std::erase_if(flags, [](const auto& flag) { return flag.starts_with("-std=c++"); });
  const Command plain =
      Command{places::compiler, "-x", language, "-gdwarf-4", "-g1", "-fPIE"} + flags;
  const std::string stage = options.last_stage.empty() ? "-c" : options.last_stage;
  const Command files = dependency_options(options) + Command{stage, source, "-o", object};
  if (stage != "-c") return run(plain + files);

  const std::string expanded = scratch.file("expanded.ii");
  if (!run(plain + Command{"-w", "-E", source, "-o", expanded})) return false;
  const std::string text = read_file(expanded);
  Command command = plain + files;
  const bool calls_library = text.find("/gpulab_sim/libraries/") != std::string::npos;
  if (text.find("/gpulab_sim/sides.hpp") != std::string::npos) command.emplace_back("-std=gnu++20");
  if (calls_library) {
    const Command hooks = compiler(options);
    command.insert(command.end(), hooks.begin() + 1, hooks.end());
    command = command + Command{"-fno-lto", "-U_FORTIFY_SOURCE", "-U__SANITIZE_THREAD__"};
  }
  if (!run_compiler(command, text, options, scratch)) return false;
  if (calls_library) finish_instrumented(object, options);
  if (!calls_library && fs::is_regular_file(object))
    write_file(object, with_inline_functions_unmerged(read_file(object)));
  return true;
}

bool compile(const std::string& source, const std::string& object, const Options& options,
             const ScratchFolder& scratch) {
  if (language_of(source, options) != "cu")
    return compile_for_host(source, object, options, scratch);
  if (options.last_stage == "-E") return preprocess(source, object, options, scratch);
  const std::string expanded = scratch.file("expanded.ii");
  if (!preprocess(source, expanded, options, scratch)) return false;
  std::string text = read_file(expanded);
  Tokens tokens(text);
  const OwnSources own(tokens);
  const bool hides_qualifiers = own.mention("__NVCC__") || own.mention("_CCCL_");
  if (const auto slip = hides_qualifiers ? std::nullopt : find_launch_of_non_kernel(tokens)) {
    explain(*slip, tokens);
    return false;
  }

  const bool uses_arch = own.mention("__CUDA_ARCH__");
  std::string setup;
  if (!options.pch.empty() && !options.debug && may_name_special_function(tokens)) {
    setup = fmt::format("#undef {}\n#include <bits/specfun.h>\n", special_functions_guard);
  }
  if (!own.thrust_includes().empty() && (uses_arch || own.mention("__CUDACC__")))
    setup += thrust_first(own);
  if (!setup.empty()) {
    if (!preprocess(source, expanded, options, scratch, setup)) return false;
    text = read_file(expanded);
    tokens = Tokens(text);
  }
  if (uses_arch &&
      !preprocess(source, expanded, options, scratch, setup + "#undef __CUDA_ARCH__\n")) {
    fmt::print(stderr, "nvcc also compiles this file for the host, without __CUDA_ARCH__.\n");
    return false;
  }
  const std::string host_text = uses_arch ? read_file(expanded) : "";
  const Tokens for_host(host_text);
  write_file(expanded, rewrite(tokens, {.for_host = uses_arch ? &for_host : nullptr,
                                        .hides_qualifiers = hides_qualifiers,
                                        .marks_arithmetic = options.estimates && !options.debug}) +
                           start_up_code(options));
  const std::string stage = options.last_stage == "-S" ? "-S" : "-c";
  if (!run_compiler(compiler(options) + options.sections + Command{stage, expanded, "-o", object},
                    text, options, scratch))
    return false;
  if (stage == "-c") finish_instrumented(object, options);
  return true;
}

bool precompile(const Options& options) {
  fs::create_directories(options.make_pch);
  const std::string prelude = options.make_pch + "/prelude.hpp";
  write_file(prelude,
             fmt::format("#define {}\n#include <cuda_runtime.h>\n#include \"{}\"\n",
                         special_functions_guard, fs::absolute(options.inputs.front()).string()));
  return run(preprocessor(options) + Command{"-x", "c++-header", prelude, "-o", prelude + ".gch"});
}

bool build(const Options& options) {
  for (const std::string& input : options.inputs) {
    if (!fs::is_regular_file(input)) throw std::runtime_error(input + " is not a file");
  }
  if (!options.make_pch.empty()) return precompile(options);
  const ScratchFolder scratch;
  if (!options.last_stage.empty()) {
    return compile(options.inputs[0], options.output, options, scratch);
  }

  // The linker keeps the first copy of an inline function, and prebuilt ones are not instrumented.
  Command compiled;
  Command prebuilt;
  std::string dependencies;
  for (const std::string& input : options.inputs) {
    if (input.ends_with(".o") || input.ends_with(".a") || input.ends_with(".so") ||
        input.find(".so.") != std::string::npos) {
      prebuilt.push_back(input);
      continue;
    }
    compiled.push_back(scratch.file(fmt::format("{}.o", compiled.size())));
    if (!compile(input, compiled.back(), options, scratch)) return false;
    dependencies += read_file(options.depfile);
  }
  if (!options.depfile.empty() && compiled.size() > 1) write_file(options.depfile, dependencies);
  return run(Command{places::compiler, places::linker_option, "-fno-use-linker-plugin",
                     "-Wl,--build-id=none", "-pie", "-pthread", "-o", options.output} +
             compiled + prebuilt + options.host + Command{"-L", places::libraries} + options.link +
             Command{places::runtime});
}

}  // namespace
}  // namespace simcc

int main(int argc, char** argv) {
  // The compilers' heaps grow in large steps and large pages, which spares most page faults.
  setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216", 0);
  setenv("LANGUAGE", "C", 1);  // The compiler's messages are searched for English words.
  try {
    return simcc::build(simcc::parse_options({argv + 1, argv + argc})) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpulab-simcc: %s\n", error.what());
    return 2;
  }
}
