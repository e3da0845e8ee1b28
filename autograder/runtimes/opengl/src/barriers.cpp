// A read of what a shader stored, with no glMemoryBarrier between. llvmpipe finishes each call
// before it starts the next, so only a GPU would give the old data, and only sometimes.
#include <array>
#include <map>
#include <utility>

#include "call_site.hpp"
#include "gpulab/harness/opengl.hpp"
#include "variables.hpp"
#include "watch.hpp"

namespace harness::opengl {
namespace {

using Object = std::pair<GLenum, GLuint>;  // GL_TEXTURE or GL_BUFFER, and its name

/// For each object that a shader has stored into, the bits of the barriers since then.
std::map<Object, GLbitfield> stored;

void check_read(Object object, GLbitfield bit, const char* bit_name) {
  const auto found = stored.find(object);
  if (found == stored.end() || (found->second & bit) != 0) return;
  report_fault({"opengl-error",
                std::string("a missing barrier: a ") +
                    (object.first == GL_TEXTURE ? "texture" : "buffer") +
                    " is read, but a shader may still be storing into it",
                std::string("A GPU may give the old data. After the call that stores, call "
                            "glMemoryBarrier(") +
                    bit_name + "). The bit names how the data is read next.",
                CallSite::here().places("it is read here")});
}

#define CHECK_READ(object, bit) check_read(object, bit, #bit)

GLint property(GLuint program, GLenum interface, GLint index, GLenum name) {
  GLint value = 0;
  glGetProgramResourceiv(program, interface, index, 1, &name, 1, nullptr, &value);
  return value;
}

std::vector<std::string> names_in(GLuint program, GLenum interface) {
  GLint count = 0;
  glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
  std::vector<std::string> names;
  for (int i = 0; i < count; ++i) {
    std::array<char, 256> name{};
    glGetProgramResourceName(program, interface, i, name.size(), nullptr, name.data());
    names.emplace_back(name.data());
  }
  return names;
}

GLuint bound_at(GLenum binding, GLint index) {
  GLint name = 0;
  glGetIntegeri_v(binding, index, &name);
  return name;
}

/// The images and storage buffers of a program, each with what its shaders do to it.
std::vector<std::pair<Object, Use>> storage_of(GLuint program) {
  const std::string& text = watch().program_texts[program];
  std::vector<std::pair<Object, Use>> storage;
  const std::vector<std::string> uniforms = names_in(program, GL_UNIFORM);
  for (int i = 0; i < std::ssize(uniforms); ++i) {
    const GLint type = property(program, GL_UNIFORM, i, GL_TYPE);
    if (type < GL_IMAGE_1D || type > GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY) continue;
    GLint unit = 0;
    glGetUniformiv(program, property(program, GL_UNIFORM, i, GL_LOCATION), &unit);
    storage.push_back(
        {{GL_TEXTURE, bound_at(GL_IMAGE_BINDING_NAME, unit)}, use_of_image(text, uniforms[i])});
  }
  const std::vector<std::string> blocks = names_in(program, GL_SHADER_STORAGE_BLOCK);
  const std::vector<std::string> members = names_in(program, GL_BUFFER_VARIABLE);
  for (int i = 0; i < std::ssize(members); ++i) {
    const GLint block = property(program, GL_BUFFER_VARIABLE, i, GL_BLOCK_INDEX);
    const GLint binding = property(program, GL_SHADER_STORAGE_BLOCK, block, GL_BUFFER_BINDING);
    storage.push_back({{GL_BUFFER, bound_at(GL_SHADER_STORAGE_BUFFER_BINDING, binding)},
                       use_of_member(text, blocks.at(block), members[i])});
  }
  return storage;
}

}  // namespace

void note_barrier(GLbitfield bits) {
  for (auto& [object, since] : stored) since |= bits;
}

void forget_stores(GLenum kind, GLsizei count, const GLuint* names) {
  for (int i = 0; i < count; ++i) stored.erase({kind, names[i]});
}

void will_sample(GLuint texture) {
  CHECK_READ(Object(GL_TEXTURE, texture), GL_TEXTURE_FETCH_BARRIER_BIT);
}

void check_texture_copy(GLuint texture) {
  CHECK_READ(Object(GL_TEXTURE, texture), GL_TEXTURE_UPDATE_BARRIER_BIT);
}

void check_buffer_copy(GLuint buffer) {
  CHECK_READ(Object(GL_BUFFER, buffer), GL_BUFFER_UPDATE_BARRIER_BIT);
}

void check_framebuffer_read() {
  const GLint attachment = state_of(GL_READ_BUFFER);
  if (state_of(GL_READ_FRAMEBUFFER_BINDING) == 0 || attachment == GL_NONE) return;
  const auto attached = [&](GLenum parameter) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, parameter, &value);
    return value;
  };
  CHECK_READ(Object(attached(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE),
                    attached(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)),
             GL_FRAMEBUFFER_BARRIER_BIT);
}

void check_shader_reads() {
  const GLint program = state_of(GL_CURRENT_PROGRAM);
  if (program == 0) return;
  const GLint active = state_of(GL_ACTIVE_TEXTURE);
  for (const GLint unit : sampled_units()) {
    glActiveTexture(GL_TEXTURE0 + unit);
    will_sample(state_of(GL_TEXTURE_BINDING_2D));
  }
  glActiveTexture(active);

  const auto storage = storage_of(program);
  for (const auto& [object, use] : storage) {
    if (!use.reads) continue;
    if (object.first == GL_TEXTURE) CHECK_READ(object, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    if (object.first == GL_BUFFER) CHECK_READ(object, GL_SHADER_STORAGE_BARRIER_BIT);
  }
  for (const auto& [object, use] : storage) {
    if (use.stores && object.second != 0) stored[object] = 0;
  }
}

}  // namespace harness::opengl
