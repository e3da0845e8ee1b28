// Linked into every lab's viewer. When an exception escapes from it, this writes the kind of
// exception on a line, and then its text, to the file that GPULAB_VIEW_ESCAPED names.
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "gpulab/not_started.hpp"
#include "gpulab/task_file.hpp"

namespace {

void describe_exception(std::FILE* file) {
  try {
    throw;
  } catch (const gpulab::NotStarted& skeleton) {
    std::fprintf(file, "not-started\n%s\n%d", skeleton.where.file, skeleton.where.line);
  } catch (const gpulab::CompileError& error) {
    std::fprintf(file, "compile-error\n%s", error.what());
  } catch (const std::exception& error) {
    std::fprintf(file, "exception\n%s", error.what());
  } catch (...) {
    std::fputs("exception\nsomething was thrown that is not a std::exception", file);
  }
}

[[noreturn]] void on_terminate() {
  const char* path = std::getenv("GPULAB_VIEW_ESCAPED");
  std::FILE* file = path != nullptr ? std::fopen(path, "w") : nullptr;
  if (file == nullptr || !std::current_exception()) std::abort();
  describe_exception(file);
  std::fflush(nullptr);
  std::_Exit(1);
}

/// The priority puts it ahead of the constructors of the student's globals.
[[gnu::constructor(101)]] void install() { std::set_terminate(on_terminate); }

}  // namespace
