// Two runs of clang make a shared library of OpenCL C. The first compiles for SPIR, whose IR is the
// same on every processor and keeps the address spaces. The second compiles the instrumented IR.
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <fstream>
#include <functional>
#include <sstream>

#include "compiler/program.hpp"
#include "driver/objects.hpp"
#include "support/scratch_folder.hpp"
#include "support/spawn.hpp"

namespace sim::opencl {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// Adds what the program prints to the file `log`.
bool run_tool(const Words& command, const fs::path& log) {
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  const pid_t child = spawn(command, output, output);
  const int error = errno;
  close(output);
  if (child >= 0) return wait_for_success(child);
  fmt::print(stderr, "gpulab: cannot start {}: {}\n", command[0], std::strerror(error));
  std::_Exit(2);
}

/// Splits at spaces, as a shell does: double quotes keep words together, and \" is a quote.
Words words_of(const std::string& options) {
  Words words(1);
  bool is_quoted = false;
  for (std::size_t at = 0; at < options.size(); ++at) {
    if (options[at] == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted || std::isspace(static_cast<unsigned char>(options[at])) == 0) {
      words.back() += options[options.compare(at, 2, "\\\"") == 0 ? ++at : at];
    } else if (words.back() != "-D" && words.back() != "-I") {
      words.emplace_back();
    }
  }
  return words;
}

/// The options that change the meaning of the source. Those that tune the code are left out.
Words source_options(const std::string& options) {
  Words kept;
  for (std::string word : words_of(options)) {
    if (word == "-cl-fast-relaxed-math") word = "-D__FAST_RELAXED_MATH__=1";
    if (word.starts_with("-D") || word.starts_with("-I") || word.starts_with("-cl-std=") ||
        word == "-cl-single-precision-constant" || word == "-w") {
      kept.push_back(word);
    }
  }
  return kept;
}

/// Leaves `log`, and if the source is valid, `source.ll`.
void compile_source(const std::string& source, const std::string& options, const fs::path& folder) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::ofstream(folder / "source.cl")
      << "#line 1 \"kernel\"\n"
      << source.substr(source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) << '\n';
  std::string extensions = "-cl-ext=-all";
  for (const std::string_view name : split(device_extensions, ' ')) (extensions += ",+") += name;
  Words command = {GPULAB_SIM_CLANG, "--target=spir64", "-cl-std=CL1.2", "-Xclang", extensions,
                   "-D__OPENCL_VERSION__=120", "-D__IMAGE_SUPPORT__=1", "-U__SPIR__", "-I.", "-O0",
                   "-g", "-S", "-emit-llvm", "-cl-kernel-arg-info", "-fno-discard-value-names",
                   "-ffp-contract=off", "-fgnu89-inline", "-fno-color-diagnostics", "-Wall",
                   // Versions of clang disagree on which of these are errors.
                   "-Werror=int-conversion", "-Werror=implicit-int",
                   "-Wno-error=incompatible-pointer-types", folder / "source.cl", "-o",
                   folder / "source.ll"};
  for (const std::string& option : source_options(options)) command.push_back(option);
  if (run_tool(command, folder / "log") ||
      contents(folder / "log").find("_half") == std::string::npos)
    return;
  // clang 14 has vload_half and its relatives only in this header, which is slow to read.
  command.insert(command.end(), {"-include", "opencl-c.h"});
  fs::remove(folder / "log");
  run_tool(command, folder / "log");
}

/// Leaves `log`, and if all goes well, `code.so`.
void compile_code(const std::string& code, const fs::path& folder) {
  std::ofstream(folder / "code.ll") << code;
  if (run_tool({GPULAB_SIM_CLANG, "-w", "-fPIC", "-c", folder / "code.ll", "-o", folder / "code.o"},
               folder / "log")) {
    run_tool({GPULAB_SIM_LD, "-shared", "-Bsymbolic", folder / "code.o", "-o", folder / "code.so"},
             folder / "log");
  }
  for (const char* name : {"code.ll", "code.o"}) fs::remove(folder / name);
}

/// A folder that `make` has filled. If it holds `product`, later calls with this key get it too.
fs::path cached(const std::string& key, const char* product, const ScratchFolder& scratch,
                const std::function<void(const fs::path&)>& make) {
  const char* cache = std::getenv("GPULAB_OPENCL_CACHE");
  const std::string name =
      fmt::format("{:x}", std::hash<std::string>()(GPULAB_SIM_CLANG_VERSION + key));
  const fs::path kept = cache != nullptr && !key.empty() ? fs::path(cache) / name : fs::path();
  if (fs::exists(kept)) return kept;
  const fs::path made = scratch.file(product + name);
  fs::create_directory(made);
  make(made);
  if (kept.empty() || !fs::exists(made / product)) return made;
  // Other tests may be at the same work, so the folder appears whole or not at all.
  const fs::path arriving = fmt::format("{}.{}", kept.string(), getpid());
  std::error_code ignored;
  fs::create_directories(cache, ignored);
  std::error_code failed;
  fs::copy(made, arriving, failed);
  if (!failed) fs::rename(arriving, kept, ignored);
  fs::remove_all(arriving, ignored);
  return made;
}

/// Lets the kernels find the hooks, even if OpenCL's loader has opened the driver privately.
void publish_hooks() {
  Dl_info driver{};
  dladdr(reinterpret_cast<void*>(&build_program), &driver);
  dlopen(driver.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

}  // namespace

const void* library_at(const void* address) {
  Dl_info library{};
  return dladdr(address, &library) != 0 ? library.dli_fbase : nullptr;
}

std::unique_ptr<Program> build_program(const std::string& source, const std::string& options,
                                       std::string& log) {
  const ScratchFolder scratch;
  const bool reads_files = source.find("include") != std::string::npos;
  const fs::path compiled =
      cached(reads_files ? "" : options + '\0' + source, "source.ll", scratch,
             [&](const fs::path& folder) { compile_source(source, options, folder); });
  log = contents(compiled / "log");
  if (!fs::exists(compiled / "source.ll")) throw BuildError{log};

  auto program = std::make_unique<Program>();
  std::string code;
  try {
    Module module(contents(compiled / "source.ll"));
    code = instrument(module, *program);
  } catch (const std::logic_error&) {
    gpulab_sim::abi::unsupported("the code that clang makes of this OpenCL program");
  }
  const fs::path linked =
      cached(code, "code.so", scratch, [&](const fs::path& folder) { compile_code(code, folder); });
  publish_hooks();
  void* library = dlopen((linked / "code.so").c_str(), RTLD_NOW);
  if (library == nullptr) {
    fmt::print(stderr, "{}{}\n", contents(linked / "log"), dlerror());
    gpulab_sim::abi::unsupported("the code that clang makes of this OpenCL program");
  }
  for (Kernel& kernel : program->kernels) {
    kernel.run =
        reinterpret_cast<decltype(kernel.run)>(dlsym(library, ("gpulab." + kernel.name).c_str()));
    program->library = library_at(reinterpret_cast<void*>(kernel.run));
  }
  return program;
}

}  // namespace sim::opencl
