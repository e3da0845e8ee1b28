// Shaders that do not compile, link or end, and the counts of those that do.
#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "call_site.hpp"
#include "display.hpp"
#include "gpulab/opengl_program.hpp"
#include "variables.hpp"
#include "watch.hpp"
#include "watched_text.hpp"

namespace harness::opengl {
namespace {

namespace gl = gpulab::gl;

GLuint counts_buffer = 0;
GLint counts_binding = 0;
std::map<GLuint, std::string> shader_texts;  // as the task wrote them

GLint shader_value(GLuint shader, GLenum name) {
  GLint value = 0;
  glGetShaderiv(shader, name, &value);
  return value;
}

std::string text_of(GLuint shader) {
  std::string text(shader_value(shader, GL_SHADER_SOURCE_LENGTH) + 1, '\0');
  GLsizei length = 0;
  glGetShaderSource(shader, static_cast<GLsizei>(text.size()), &length, text.data());
  return text.substr(0, length);
}

bool compile(GLuint shader, const std::string& text) {
  const char* start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  DRIVER(glCompileShader)(shader);
  return shader_value(shader, GL_COMPILE_STATUS) == GL_TRUE;
}

/// Falls back on the line of the call that the task is making.
void place(Failure& failure, int line) {
  const std::vector<Place> call = CallSite::here().places("");
  failure.line = line == 0 && !call.empty() ? call.front().line : line;
  if (failure.line > 0) failure.file = task_file();
}

void report_compile_error(const std::string& text, const std::string& log) {
  const gl::ShaderText shader = gl::find_in_file(text, task_file());
  std::vector<gl::LogEntry> errors = gl::read_shader_log(log);
  std::erase_if(errors,
                [](const gl::LogEntry& each) { return each.message.starts_with("warning"); });
  if (errors.empty()) errors.push_back({0, "the driver gives no reason"});
  const gl::LogEntry& first = errors.front();
  const int line = shader.line_in_file(first.line);

  Failure failure{"compile-error", "a shader does not compile", {first.message}};
  std::istringstream lines(text);
  std::string quoted;
  for (int number = 1; number <= first.line; ++number) std::getline(lines, quoted);
  if (!quoted.empty()) {
    failure.details.push_back("  " + std::to_string(line > 0 ? line : first.line) + " | " + quoted);
  }
  if (text.find("#version") == std::string::npos) {
    failure.details.emplace_back("A shader must start with `#version 430 core`.");
  } else if (errors.size() > 1) {
    failure.details.emplace_back("More errors follow. Fix this one first: they may come from it.");
  }
  place(failure, line);
  note_fault(failure);
}

void warn_of_unset_variables(const std::string& text) {
  const std::string code = gl::blank_comments(text);
  for (const UnsetVariable& variable : unset_variables(code)) {
    if (!is_updated_first(code, variable)) continue;
    const int line =
        gl::find_in_file(text, task_file()).line_in_file(gpulab::line_at(code, variable.end));
    warn("the shader's variable `" + variable.name + "` is changed before it has a value",
         "It starts as garbage, not as 0. Give it a value first.",
         std::vector<Place>(line > 0 ? 1 : 0, {task_file(), line, "it is declared here"}));
  }
}

void compile_and_watch(GLuint shader) {
  if (glIsShader(shader) == GL_FALSE) return DRIVER(glCompileShader)(shader);  // for its complaint
  const std::string text = shader_texts[shader] = text_of(shader);
  if (!compile(shader, text)) return report_compile_error(text, gl::info_log(shader));
  if (!watch().on_llvmpipe) return;
  const GLint stage = shader_value(shader, GL_SHADER_TYPE);
  const bool is_counted = stage == GL_FRAGMENT_SHADER || stage == GL_COMPUTE_SHADER;
  warn_of_unset_variables(text);
  const std::optional<std::string> watched = add_watch(
      text, {.name = shader, .binding = counts_binding, .counts_invocations = is_counted});
  if (!watched || compile(shader, *watched)) return;
  warn("this shader's work cannot be counted",
       "Write its loops, its texture reads and its main() plainly, outside macros.");
  compile(shader, text);
}

/// A linker's log has no lines, but it quotes the name that is at fault: `name' or "name".
int line_of_quoted_name(const std::string& log) {
  const std::size_t open = log.find_first_of("`\"");
  const std::size_t close = log.find_first_of("'\"", open + 1);
  if (open == std::string::npos || close == std::string::npos) return 0;
  const std::string file = gl::blank_comments(gl::read_source(task_file()));
  const std::size_t at = file.find(' ' + log.substr(open + 1, close - open - 1) + ';');
  return at != std::string::npos ? gpulab::line_at(file, at) : 0;
}

void link_and_check(GLuint program) {
  ++watch().counters["programs_built"];
  DRIVER(glLinkProgram)(program);
  std::array<GLuint, 16> shaders{};
  GLsizei count = 0;
  glGetAttachedShaders(program, shaders.size(), &count, shaders.data());
  std::string& text = watch().program_texts[program] = "";
  for (int i = 0; i < count; ++i) text += gl::blank_comments(shader_texts[shaders[i]]) + '\n';
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE || watch().fault) return;
  const std::string log = gl::info_log(program);
  Failure failure{"compile-error", "the shaders do not link"};
  for (const gl::LogEntry& entry : gl::read_shader_log(log))
    failure.details.push_back(entry.message);
  place(failure, line_of_quoted_name(log));
  note_fault(failure);
}

/// Empty if that line of the shader is not in the task's file.
std::vector<Place> places_in(GLuint shader, std::uint32_t line, const char* note) {
  const int in_file =
      gl::find_in_file(shader_texts[shader], task_file()).line_in_file(static_cast<int>(line));
  return std::vector<Place>(in_file > 0 ? 1 : 0, {task_file(), in_file, note});
}

void report_endless(const ShaderCounts& counts) {
  report_fault(
      {"endless-shader",
       "a shader was stopped after " + count_text(most_iterations) + " rounds of its loops",
       "It could hang a GPU. Give the loop an end that every input reaches, or less to do.",
       places_in(counts.stopped_shader, counts.stopped_line, "this loop had run the longest")});
}

void warn_of_outside_fetch(const ShaderCounts& counts) {
  warn("texelFetch reads outside its texture",
       "A GPU may give any value there, and this test gives 7777. Clamp the position, or skip the "
       "read. If the position is right, see that the right texture is bound.",
       places_in(counts.outside_shader, counts.outside_line, "it is read here"));
}

}  // namespace

void watch_shaders() {
  glCompileShader = compile_and_watch;
  glLinkProgram = link_and_check;
  if (!watch().on_llvmpipe) return;
  glGetIntegerv(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, &counts_binding);
  --counts_binding;
  const ShaderCounts zero;
  glCreateBuffers(1, &counts_buffer);
  DRIVER(glNamedBufferData)(counts_buffer, sizeof zero, &zero, GL_DYNAMIC_COPY);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, counts_binding, counts_buffer);
  glBindBuffer(GL_SHADER_STORAGE_BUFFER, 0);
}

void reset_shader_counts() {
  if (!watch().on_llvmpipe) return;
  const ShaderCounts zero;
  glFinish();
  DRIVER(glNamedBufferSubData)(counts_buffer, 0, sizeof zero, &zero);
}

void collect_shader_counts() {
  if (!watch().on_llvmpipe) return;
  ShaderCounts counts;
  DRIVER(glGetNamedBufferSubData)(counts_buffer, 0, sizeof counts, &counts);
  Counters& counters = watch().counters;
  counters["invocations"] = counts.invocations;
  counters["loop_iterations"] = counts.iterations;
  counters["texture_reads"] = counts.reads;
  counters["busiest_invocation_iterations"] = counts.busiest_iterations;
  counters["busiest_invocation_reads"] = counts.busiest_reads;
  if (counts.stopped_shader != 0) report_endless(counts);
  if (counts.outside_shader != 0) warn_of_outside_fetch(counts);
}

}  // namespace harness::opengl
