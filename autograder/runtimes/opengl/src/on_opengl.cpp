// The context of each pass, its debug output, and running a task in it.
#include <set>
#include <utility>

#include "call_site.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "display.hpp"
#include "gpulab/harness/opengl.hpp"
#include "gpulab/opengl_context.hpp"
#include "watch.hpp"

namespace harness {
namespace opengl {
namespace {

constexpr std::size_t usual_upload_bytes = 4096;
std::size_t upload_bytes = usual_upload_bytes;

/// Drivers are terse. These are the errors that beginners meet, in Mesa's words.
std::string advice_for(const std::string& message) {
  const auto has = [&](const char* part) { return message.find(part) != std::string::npos; };
  if (has("no array object bound") || has("no VAO bound")) {
    return "The core profile keeps attributes in a vertex array. Bind one first.";
  }
  if (has("non-VBO array") || has("no buffer bound")) return "Bind a buffer to that target first.";
  if (has("Uniform") && (has("program not linked") || has("no program"))) {
    return "glUniform sets a uniform of the program in use. Call use() first.";
  }
  if (has("Uniform"))
    return "The values must be of the uniform's own type: floats or ints, and as many.";
  if (has("INVALID_OPERATION in glDraw")) {
    return "A draw needs a bound vertex array. It must also fit the program that is in use.";
  }
  return "The call did nothing. Its manual page says when it gives this error.";
}

void on_message(GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message,
                const void*) {
  if (source != GL_DEBUG_SOURCE_API || watch().fault) return;
  if (type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
    warn(message, "Other drivers may behave differently.");
  if (type != GL_DEBUG_TYPE_ERROR) return;
  report_fault({"opengl-error", message, advice_for(message),
                CallSite::here().places("the call is made here")});
}

Failure host_work(const char* verb, std::uint64_t bytes, std::size_t allowed, const char* advice) {
  return {"host-work",
          std::string("the task ") + verb + " " + count_text(bytes) + " bytes, where " +
              count_text(allowed) + " are allowed",
          {advice}};
}

}  // namespace

Watch& watch() {
  static Watch instance;
  return instance;
}

void note_fault(const Failure& failure) {
  if (!watch().fault) watch().fault = failure;
}

void report_fault(const Finding& finding) {
  if (watch().fault) return;
  note_fault({finding.kind, finding.message});
  report_finding(finding);
}

void warn(const std::string& message, const std::string& advice, std::vector<Place> places) {
  static std::set<std::string> reported;
  if (!reported.insert(message).second) return;
  if (places.empty()) places = CallSite::here().places("the call is made here");
  report_finding({"opengl-warning", message, advice, places, false});
}

void run_unmeasured(Call task) {
  const std::string section = std::exchange(current_case().section, {});
  const std::size_t elements = current_case().section_elements;
  run(task);
  current_case().section = section;
  current_case().section_elements = elements;
}

void allow_uploads(std::size_t bytes) { upload_bytes = bytes; }

std::uint64_t count(const std::string& counter) { return watch().counters[counter]; }

void require_gpu_work(bool holds, const std::string& message, const std::string& advice) {
  std::optional<Failure>& known = current_case().host_work;
  if (!holds && !known) known = Failure{"host-work", message, {advice}};
}

}  // namespace opengl

void require_device() {
  using namespace opengl;
  using gpulab::gl::Renderer;
  watch().on_llvmpipe = current_pass() != "gpu";
  try {
    // It is never destroyed, since a task's static objects may need it to the very end.
    static const auto* context =
        new gpulab::gl::Context(watch().on_llvmpipe ? Renderer::software : Renderer::gpu, true);
    if (watch().on_llvmpipe && !context->is_software()) {
      give_up("Mesa's software renderer is " + context->name() + ", and the tests need llvmpipe");
    }
  } catch (const gpulab::gl::NoContext& error) {
    give_up(error.what());
  }
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(on_message, nullptr);
  watch_calls();
  watch_shaders();
}

std::optional<Failure> call_and_wait(Call task) {
  using namespace opengl;
  const std::optional<Failure> failure = call_and_catch([&] {
    try {
      task();
    } catch (const gpulab::CompileError& error) {
      note_fault({"compile-error", "does not compile", {error.what()}});
    }
  });
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glFinish();
  collect_shader_counts();
  return watch().fault ? std::exchange(watch().fault, std::nullopt) : failure;
}

void begin_counting() {
  opengl::watch().counters.clear();
  opengl::reset_shader_counts();
}

void end_counting(const std::string& section, std::size_t elements) {
  report_section(section, elements, opengl::watch().counters);
}

std::optional<Failure> find_host_work(const RunOptions& options) {
  using namespace opengl;
  const std::size_t allowed = std::exchange(upload_bytes, usual_upload_bytes);
  if (const std::uint64_t bytes = count("device_to_host_bytes"); bytes > options.copy_back_bytes) {
    return host_work("reads back", bytes, options.copy_back_bytes,
                     "Leave the data on the GPU, and let shaders do the work.");
  }
  if (const std::uint64_t bytes = count("host_to_device_bytes"); bytes > allowed) {
    return host_work("uploads", bytes, allowed,
                     "Upload data once, and let shaders make the picture from it.");
  }
  return std::nullopt;
}

}  // namespace harness
