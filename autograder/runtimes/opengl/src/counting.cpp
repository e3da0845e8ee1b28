// Counting and checking the calls that draw, allocate, or move data between host and device.
#include <algorithm>
#include <tuple>

#include "watch.hpp"

namespace harness::opengl {
namespace {

constexpr const char* uploaded = "host_to_device_bytes";
constexpr const char* downloaded = "device_to_host_bytes";

void add(const char* counter, long long amount = 1) {
  watch().counters[counter] += std::max(amount, 0LL);
}

/// 0 for a target that data is not usually read through.
GLuint buffer_at(GLenum target) {
  static const std::map<GLenum, GLenum> bindings = {
      {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
      {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
      {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING}};
  return bindings.contains(target) ? state_of(bindings.at(target)) : 0;
}

long long pixel_bytes(GLenum layout, GLenum type) {
  int channels = 1;
  if (layout == GL_RG || layout == GL_RG_INTEGER) channels = 2;
  if (layout == GL_RGB || layout == GL_BGR || layout == GL_RGB_INTEGER) channels = 3;
  if (layout == GL_RGBA || layout == GL_BGRA || layout == GL_RGBA_INTEGER) channels = 4;
  if (type == GL_UNSIGNED_BYTE || type == GL_BYTE) return channels;
  if (type == GL_UNSIGNED_SHORT || type == GL_SHORT || type == GL_HALF_FLOAT) return 2LL * channels;
  if (type == GL_FLOAT || type == GL_UNSIGNED_INT || type == GL_INT) return 4LL * channels;
  return 4;  // all channels packed into a word
}

// Pixels that go to or from a buffer stay on the device.
void upload_pixels(long long pixels, GLenum layout, GLenum type, const void* data) {
  if (data == nullptr || state_of(GL_PIXEL_UNPACK_BUFFER_BINDING) != 0) return;
  add(uploaded, pixels * pixel_bytes(layout, type));
}

void download_pixels(long long pixels, GLenum layout, GLenum type) {
  if (state_of(GL_PIXEL_PACK_BUFFER_BINDING) != 0) return;
  add(downloaded, pixels * pixel_bytes(layout, type));
}

template <typename Ask, typename Texture>
long long texels_of(Ask ask, Texture texture, GLint level) {
  long long texels = 1;
  for (const GLenum side : {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH}) {
    GLint length = 0;
    ask(texture, level, side, &length);
    texels *= length;
  }
  return texels;
}

void download_buffer(GLuint buffer, long long bytes) {
  add(downloaded, bytes);
  check_buffer_copy(buffer);
}

void download_frame(long long pixels, GLenum layout, GLenum type) {
  download_pixels(pixels, layout, type);
  check_framebuffer_read();
}

void download_bound_texture(GLenum target, GLint level, GLenum layout, GLenum type) {
  download_pixels(texels_of(glGetTexLevelParameteriv, target, level), layout, type);
  if (target == GL_TEXTURE_2D) check_texture_copy(state_of(GL_TEXTURE_BINDING_2D));
}

void map_range(GLuint buffer, long long bytes, GLbitfield access) {
  if ((access & GL_MAP_READ_BIT) != 0) download_buffer(buffer, bytes);
  if ((access & GL_MAP_WRITE_BIT) != 0) add(uploaded, bytes);
}

/// `asked` is what `ask` knows the buffer by: its target, or its name.
template <typename Ask>
void map_whole(GLuint buffer, Ask ask, GLuint asked, GLenum access) {
  GLint bytes = 0;
  ask(asked, GL_BUFFER_SIZE, &bytes);
  map_range(buffer, bytes,
            (access != GL_WRITE_ONLY ? GL_MAP_READ_BIT : 0) |
                (access != GL_READ_ONLY ? GL_MAP_WRITE_BIT : 0));
}

void fill_buffer(GLuint buffer, long long bytes, const void* data) {
  forget_stores(GL_BUFFER, 1, &buffer);
  add("allocations");
  if (data != nullptr) add(uploaded, bytes);
}

/// A texture with no mipmaps, and the default filter that wants them, silently reads as black.
void check_bound_texture() {
  if (state_of(GL_TEXTURE_BINDING_2D) == 0 || state_of(GL_SAMPLER_BINDING) != 0) return;
  const auto parameter = [](GLenum name) {
    GLint value = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
  };
  const GLint filter = parameter(GL_TEXTURE_MIN_FILTER);
  if (filter == GL_NEAREST || filter == GL_LINEAR || parameter(GL_TEXTURE_MAX_LEVEL) == 0 ||
      parameter(GL_TEXTURE_IMMUTABLE_FORMAT) == GL_TRUE ||
      texels_of(glGetTexLevelParameteriv, GL_TEXTURE_2D, 0) <= 1 ||
      texels_of(glGetTexLevelParameteriv, GL_TEXTURE_2D, 1) > 0) {
    return;
  }
  warn("the bound texture is incomplete, so a shader would read black from it",
       "Its GL_TEXTURE_MIN_FILTER needs mipmaps, as the default does. Set that, or make them.");
}

void draw(long long vertices) {
  add("draw_calls");
  add("vertices", vertices);
  check_bound_texture();
  check_feedback_loop();
  check_shader_reads();
}

void dispatch() {
  add("dispatches");
  check_shader_reads();
}

// The statement may use the call's arguments, counted from 0.
#define ON(call, statement)                                              \
  observe(call, #call, [](auto... given) {                               \
    [[maybe_unused]] const std::tuple<decltype(given)...> all(given...); \
    statement;                                                           \
  })
#define ARG(index) std::get<index>(all)

void watch_drawing() {
  ON(glDrawArrays, draw(ARG(2)));
  ON(glDrawElements, draw(ARG(1)));
  ON(glDrawElementsBaseVertex, draw(ARG(1)));
  ON(glDrawRangeElements, draw(ARG(3)));
  ON(glDrawRangeElementsBaseVertex, draw(ARG(3)));
  ON(glDrawArraysInstanced, draw(1LL * ARG(2) * ARG(3)));
  ON(glDrawArraysInstancedBaseInstance, draw(1LL * ARG(2) * ARG(3)));
  ON(glDrawElementsInstanced, draw(1LL * ARG(1) * ARG(4)));
  ON(glDrawElementsInstancedBaseVertex, draw(1LL * ARG(1) * ARG(4)));
  ON(glDrawElementsInstancedBaseInstance, draw(1LL * ARG(1) * ARG(4)));
  ON(glDrawElementsInstancedBaseVertexBaseInstance, draw(1LL * ARG(1) * ARG(4)));
  ON(glMultiDrawArrays, for (int i = 0; i < ARG(3); ++i) draw(ARG(2)[i]));
  ON(glMultiDrawElements, for (int i = 0; i < ARG(4); ++i) draw(ARG(1)[i]));
  ON(glMultiDrawElementsBaseVertex, for (int i = 0; i < ARG(4); ++i) draw(ARG(1)[i]));
  ON(glDrawArraysIndirect, draw(0));
  ON(glDrawElementsIndirect, draw(0));
  ON(glMultiDrawArraysIndirect, draw(0));
  ON(glMultiDrawElementsIndirect, draw(0));
  ON(glDispatchCompute, dispatch());
  ON(glDispatchComputeIndirect, dispatch());
  ON(glMemoryBarrier, note_barrier(ARG(0)));
  ON(glMemoryBarrierByRegion, note_barrier(ARG(0)));
  ON(glBlitFramebuffer, check_framebuffer_read());
  ON(glClear, add("clears"));
  ON(glClearBufferfv, add("clears"));
  ON(glClearNamedFramebufferfv, add("clears"));
  ON(glClearTexSubImage, add("clears"));
}

void watch_buffers() {
  ON(glBufferData, fill_buffer(buffer_at(ARG(0)), ARG(1), ARG(2)));
  ON(glBufferStorage, fill_buffer(buffer_at(ARG(0)), ARG(1), ARG(2)));
  ON(glNamedBufferData, fill_buffer(ARG(0), ARG(1), ARG(2)));
  ON(glNamedBufferStorage, fill_buffer(ARG(0), ARG(1), ARG(2)));
  ON(glBufferSubData, add(uploaded, ARG(2)));
  ON(glNamedBufferSubData, add(uploaded, ARG(2)));
  ON(glGetBufferSubData, download_buffer(buffer_at(ARG(0)), ARG(2)));
  ON(glGetNamedBufferSubData, download_buffer(ARG(0), ARG(2)));
  ON(glMapBufferRange, map_range(buffer_at(ARG(0)), ARG(2), ARG(3)));
  ON(glMapNamedBufferRange, map_range(ARG(0), ARG(2), ARG(3)));
  ON(glMapBuffer, map_whole(buffer_at(ARG(0)), glGetBufferParameteriv, ARG(0), ARG(1)));
  ON(glMapNamedBuffer, map_whole(ARG(0), glGetNamedBufferParameteriv, ARG(0), ARG(1)));
  ON(glCopyBufferSubData, check_buffer_copy(buffer_at(ARG(0))));
  ON(glCopyNamedBufferSubData, check_buffer_copy(ARG(0)));
  ON(glDeleteBuffers, forget_stores(GL_BUFFER, ARG(0), ARG(1)));
}

void watch_textures() {
  ON(glTexStorage2D, add("allocations"));
  ON(glTextureStorage2D, add("allocations"));
  ON(glTexImage1D, upload_pixels(ARG(3), ARG(5), ARG(6), ARG(7)));
  ON(glTexImage2D, add("allocations");
     upload_pixels(1LL * ARG(3) * ARG(4), ARG(6), ARG(7), ARG(8)));
  ON(glTexImage3D, upload_pixels(1LL * ARG(3) * ARG(4) * ARG(5), ARG(7), ARG(8), ARG(9)));
  ON(glTexSubImage1D, upload_pixels(ARG(3), ARG(4), ARG(5), ARG(6)));
  ON(glTexSubImage2D, upload_pixels(1LL * ARG(4) * ARG(5), ARG(6), ARG(7), ARG(8)));
  ON(glTexSubImage3D, upload_pixels(1LL * ARG(5) * ARG(6) * ARG(7), ARG(8), ARG(9), ARG(10)));
  ON(glTextureSubImage1D, upload_pixels(ARG(3), ARG(4), ARG(5), ARG(6)));
  ON(glTextureSubImage2D, upload_pixels(1LL * ARG(4) * ARG(5), ARG(6), ARG(7), ARG(8)));
  ON(glTextureSubImage3D, upload_pixels(1LL * ARG(5) * ARG(6) * ARG(7), ARG(8), ARG(9), ARG(10)));
  ON(glReadPixels, download_frame(1LL * ARG(2) * ARG(3), ARG(4), ARG(5)));
  ON(glReadnPixels, download_frame(1LL * ARG(2) * ARG(3), ARG(4), ARG(5)));
  ON(glGetTexImage, download_bound_texture(ARG(0), ARG(1), ARG(2), ARG(3)));
  ON(glGetnTexImage, download_bound_texture(ARG(0), ARG(1), ARG(2), ARG(3)));
  ON(glGetTextureImage, check_texture_copy(ARG(0));
     download_pixels(texels_of(glGetTextureLevelParameteriv, ARG(0), ARG(1)), ARG(2), ARG(3)));
  ON(glGetTextureSubImage, check_texture_copy(ARG(0));
     download_pixels(1LL * ARG(5) * ARG(6) * ARG(7), ARG(8), ARG(9)));
  ON(glDeleteTextures, forget_stores(GL_TEXTURE, ARG(0), ARG(1)));
}

/// Only an array of uniforms can carry much.
void watch_uniforms() {
#define ON_UNIFORMS(shape, words)                            \
  ON(glUniform##shape, add(uploaded, 4LL * (words)*ARG(1))); \
  ON(glProgramUniform##shape, add(uploaded, 4LL * (words)*ARG(2)))
#define ON_VECTORS(type)   \
  ON_UNIFORMS(1##type, 1); \
  ON_UNIFORMS(2##type, 2); \
  ON_UNIFORMS(3##type, 3); \
  ON_UNIFORMS(4##type, 4)
  ON_VECTORS(fv);
  ON_VECTORS(iv);
  ON_VECTORS(uiv);
  ON_UNIFORMS(Matrix3fv, 9);
  ON_UNIFORMS(Matrix4fv, 16);
}

}  // namespace

void watch_calls() {
  watch_drawing();
  watch_buffers();
  watch_textures();
  watch_uniforms();
}

}  // namespace harness::opengl
