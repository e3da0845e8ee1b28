#include "gpulab/verilog/design.hpp"

#include <dlfcn.h>

#include <set>

#include "elaborate.hpp"
#include "gpulab/not_started.hpp"
#include "gpulab/task_file.hpp"
#include "synthesis.hpp"
#include "verilate.hpp"

namespace gpulab::verilog {
namespace {

[[noreturn]] void throw_not_started(const std::string& file, int line) {
  static std::set<std::string> names;  // The exception keeps only a pointer.
  throw NotStarted({names.insert(file).first->c_str(), line});
}

[[noreturn]] void throw_compile_error(const Fault& fault, const std::string& file) {
  const std::string line = fault.lines.empty() ? "" : ':' + std::to_string(fault.lines.front());
  throw CompileError(file + line + ": " + fault.what() + '\n' + fault.advice);
}

}  // namespace

Source Source::load(const std::string& path) {
  return {path.substr(path.rfind('/') + 1), read_text(path)};
}

Design::Design(const std::vector<Source>& sources)
    : scratch_dir_(std::make_unique<ScratchDir>()), top_(sources.at(sources.size() - 1)) {
  Args parts;
  for (const Source& source : sources) {
    try {
      const int line =
          elaborate(*scratch_dir_, source, &source == &sources.back() ? parts : Args());
      if (line > 0) throw_not_started(source.file, line);
    } catch (const Fault& fault) {
      throw_compile_error(fault, source.file);
    }
    parts.push_back(source.module());
  }
}

Design::~Design() = default;

ModelMaker Design::load_model() const {
  try {
    Args arguments = verilate(*scratch_dir_, top_.module());
    // Each library keeps to its own copy of Verilator's names.
    arguments.insert(arguments.end(), {"-O1", "-fvisibility-inlines-hidden", "-shared",
                                       "-Wl,-Bsymbolic", "-o", "model.so"});
    run_compiler(*scratch_dir_, arguments);
  } catch (const Fault& fault) {
    throw_compile_error(fault, top_.file);
  }
  void* library = dlopen(scratch_dir_->path("model.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  void* maker = library == nullptr ? nullptr : dlsym(library, "gpulab_make_model");
  if (maker == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<ModelMaker>(maker);
}

Resources Design::synthesise(double megahertz) const {
  return place_and_route(*scratch_dir_, top_, megahertz);
}

}  // namespace gpulab::verilog
