// What the runtime says of faults, what it counts, and how it judges pictures.
#include <cmath>
#include <fstream>
#include <gpulab/harness.hpp>
#include <gpulab/harness/opengl.hpp>
#include <gpulab/image_file.hpp>

#include "current_case.hpp"
#include "device.hpp"

namespace {

namespace gl = gpulab::gl;
using harness::Colour;
using harness::Failure;
using harness::opengl::count;

/// The failure that ends a case, if any does. Its findings are then in the file `events`.
Failure failure_of(harness::Call test) {
  [[maybe_unused]] static const bool has_context = (harness::require_device(), true);
  std::remove("events");
  harness::current_case() = {};
  try {
    test();
  } catch (const harness::CaseEnded&) {
    return harness::current_case().record.failures.front();
  }
  return harness::current_case().host_work.value_or(Failure{});
}

Failure failure_of_shader(const std::string& text) {
  return failure_of([&] {
    const gl::Target target(4, 4);
    const gl::Texture texture = gl::make_texture(gpulab::Image(2, 2));
    harness::run([&] {
      const gl::Program program{gl::full_screen_shader(), gl::fragment_shader(text)};
      program.use();
      gl::draw_full_screen();
    });
  });
}

/// Runs a compute shader twice, with these barrier bits after each, and then reads on the host.
bool lacks_barrier(const std::string& statement, GLbitfield bits, void (*read)(const gl::Target&)) {
  const Failure failure = failure_of([&] {
    const gl::Target target(4, 4, GL_R32F);
    const gl::Buffer buffer;
    glBindImageTexture(0, target.texture(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
    for (const int binding : {0, 1}) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, 64, nullptr, GL_DYNAMIC_READ);
    harness::run([&] {
      const gl::Program program{gl::compute_shader(R"(#version 430 core
        layout(local_size_x = 1) in;
        layout(binding = 0, r32f) uniform image2D image;
        layout(binding = 0, std430) buffer Plain { int words[]; };
        layout(binding = 1, std430) buffer Named { int count; } named;
        void main() { const ivec2 p = ivec2(0); )" +
                                                   statement + " }")};
      program.use();
      for (int pass = 0; pass < 2; ++pass) {
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(bits);
      }
      read(target);
    });
  });
  CHECK((failure.kind.empty() || failure.message.starts_with("a missing barrier")));
  return !failure.kind.empty();
}

bool events_have(const std::string& part) {
  return gl::read_source("events").find(part) != std::string::npos;
}

bool events_name(int line) { return events_have("\"line\":" + std::to_string(line) + ','); }

Colour ramp(double x, double y) { return {x / 16, y / 8, 0.1}; }

template <typename Paint>
Failure failure_of_picture(Paint paint, const harness::PictureOptions& options = {}) {
  return failure_of([&] {
    harness::expect_picture(harness::Reference::sampled(16, 8, 0, paint).ideal,
                            harness::Reference::sampled(16, 8, 0.1, ramp), options);
  });
}

}  // namespace

TEST_CASE("each driver's log names the file and its line") {
  const gl::ShaderText shader{"", "sky.cpp", {20, 21, 0}};
  CHECK(gl::name_lines("0:2(5): error: `x' undeclared\n", shader) ==
        "sky.cpp:21: error: `x' undeclared\n");
  CHECK(gl::name_lines("0(2) : error C1503: undefined variable \"x\"\n", shader) ==
        "sky.cpp:21: error C1503: undefined variable \"x\"\n");
  CHECK(gl::name_lines("ERROR: 0:3: 'x' : unknown", shader) ==
        "sky.cpp: in line 3 of a shader: error: 'x' : unknown\n");
}

TEST_CASE("a shader's file reads the same from any editor") {
  using namespace std::string_literals;
  for (const std::string& saved :
       {"a\r\n\r\nb"s, "\xEF\xBB\xBF"s + "a\r\rb", "\xFF\xFE"s + "a\0\r\0\n\0\n\0b\0"s}) {
    std::ofstream("saved.frag", std::ios::binary) << saved;
    CHECK(gl::read_source("saved.frag") == "a\n\nb");
  }
}

TEST_CASE("a shader that is put together from raw strings fails at its line here") {
  const std::string start = "#version 430 core\n#define RED 1\n";
  const Failure failure = failure_of_shader(start + R"(
    out vec4 pixel;
    void main() { pixel = vec4(GREEN); })");
  CHECK(failure.line == __LINE__ - 1);
  CHECK(failure.kind == "compile-error");

  const Failure unlinked = failure_of_shader(R"(#version 430 core
    in vec4 from_nowhere;
    out vec4 pixel; void main() { pixel = from_nowhere; })");
  CHECK(unlinked.line == __LINE__ - 2);
  CHECK(unlinked.message == "the shaders do not link");
}

TEST_CASE("a refused call is a finding at its line") {
  CHECK(failure_of([] { harness::run([] { glEnable(GL_RED); }); }).kind == "opengl-error");
  CHECK(events_name(__LINE__ - 1));
}

TEST_CASE("a texture that lacks its mipmaps is warned of") {
  const Failure failure = failure_of([] {
    const gl::Target target(4, 4);
    const gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    harness::run([] { gl::draw_full_screen(); });
  });
  CHECK(events_have("incomplete"));
  CHECK(failure.kind.empty());
}

TEST_CASE("loops and reads are counted, also in fragments that are discarded") {
  const Failure failure = failure_of_shader(R"(#version 330 core
    uniform sampler2D image; out vec4 pixel;  // for (;;) texture(
    void main() {
      pixel = vec4(0);
      for (int i = 0; i < 3; ++i) pixel += texture(image, texelFetch(image, ivec2(0), 0).xy);
      if (gl_FragCoord.x < 1.0) discard; else do pixel.x += 1.0; while (pixel.x < 2.0);
    })");
  CHECK(failure.kind.empty());
  CHECK(count("invocations") == 16);
  CHECK(count("texture_reads") == 16 * 6);
  CHECK(count("loop_iterations") == 16 * 3 + 12);
  CHECK(count("busiest_invocation_iterations") == 4);
  CHECK(count("draw_calls") == 1);
}

TEST_CASE("an endless loop is named, and so are loops that are too long together") {
  const Failure endless = failure_of_shader(R"(#version 430 core
    out vec4 pixel; void main() { pixel = vec4(1);
      while (pixel.x > 0)
        for (int i = 0; i < 5; ++i) pixel.x = abs(sin(pixel.x)) + 1; })");
  CHECK(events_name(__LINE__ - 2));
  CHECK(endless.kind == "endless-shader");

  // Each makes 40,000 rounds, but neighbours make them in different loops.
  const Failure cut = failure_of_shader(R"(#version 430 core
    out vec4 pixel; void main() { pixel = vec4(0);
      int first = int(gl_FragCoord.x) % 2 * 40000;
      for (int i = 0; i < first; ++i) pixel.x += 1;
      for (int i = first; i < 40000; ++i) pixel.y += 1; })");
  CHECK(cut.kind == "endless-shader");
  CHECK(count("busiest_invocation_iterations") <= 40000);
}

TEST_CASE("each way of reading a shader's stores needs its own barrier") {
  const auto needs = [](const char* statement, GLbitfield bit, void (*read)(const gl::Target&)) {
    return lacks_barrier(statement, GL_COMMAND_BARRIER_BIT, read) &&
           !lacks_barrier(statement, bit, read);
  };
  const auto nothing = [](const gl::Target&) {};
  const char* const store = "imageStore(image, p, vec4(1));";
  CHECK(
      needs(store, GL_FRAMEBUFFER_BARRIER_BIT, [](const gl::Target& from) { from.read_floats(); }));
  CHECK(needs(store, GL_TEXTURE_FETCH_BARRIER_BIT,
              [](const gl::Target& from) { harness::opengl::will_sample(from.texture()); }));
  CHECK(needs(store, GL_TEXTURE_UPDATE_BARRIER_BIT, [](const gl::Target&) {
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, std::vector<float>(16).data());
  }));
  CHECK(needs("words[0] = 1;", GL_BUFFER_UPDATE_BARRIER_BIT,
              [](const gl::Target&) { glMapBuffer(GL_SHADER_STORAGE_BUFFER, GL_READ_ONLY); }));
  CHECK(needs("imageStore(image, p, imageLoad(image, p) + 1);", GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
              nothing));
  for (const char* update : {"words[1] = words[0];", "++words[0];", "atomicAdd(named.count, 1);"}) {
    CHECK(needs(update, GL_SHADER_STORAGE_BARRIER_BIT, nothing));
  }

  // Storing twice needs none, and nor does reading twice, or updating a namesake.
  CHECK_FALSE(lacks_barrier(
      "struct Own { int count; } own = Own(named.count); imageStore(image, p, vec4(++own.count));",
      GL_COMMAND_BARRIER_BIT, nothing));
  CHECK_FALSE(lacks_barrier("words[words.length() - 1] = 1;", GL_COMMAND_BARRIER_BIT, nothing));
  CHECK_FALSE(lacks_barrier(
      "int count; count = named.count; if (words[0] == count) imageStore(image, p, vec4(1));",
      GL_COMMAND_BARRIER_BIT, nothing));
}

TEST_CASE("a variable that is never set holds garbage") {
  std::vector<float> drawn;
  const Failure failure = failure_of([&] {
    const gl::Target target(1, 1, GL_RGBA32F);
    harness::run([] {
      const gl::Program program{gl::full_screen_shader(), gl::fragment_shader(R"(#version 430 core
        struct Pair { float a, b; };
        uniform Block { float c; float d; };
        out vec4 pixel;
        float global;
        void set(out float a, out float b) { struct Own { int e; }; a = b = 1; }
        void main() {
          float one = max(0, 1), sum, other; int count;
          set(one, other);
          vec2 step = vec2(0), taps[3] = {vec2(0), step, step};
          other += taps[1].x;
          ++count;
          pixel.xyz = vec3(global, sum + other, count);
        })")};
      program.use();
      gl::draw_full_screen();
    });
    drawn = target.read_floats(4);
  });
  CHECK(events_name(__LINE__ - 12));
  CHECK(failure.kind.empty());
  CHECK(drawn == std::vector<float>{7777, 7778, 7778, 7777});
}

TEST_CASE("a texel outside its texture is garbage, and its line is named") {
  std::vector<float> drawn;
  const Failure failure = failure_of([&] {
    const gl::Target target(1, 1, GL_RGBA32F);
    const gl::Texture texture = gl::make_texture(gpulab::Image(2, 2));
    harness::run([&] {
      const gl::Program program{gl::full_screen_shader(), gl::fragment_shader(R"(#version 330 core
        uniform sampler2D t;
        out vec4 pixel;
        float red(int x, int y) { return texelFetchOffset(t, ivec2(x, y), 0, ivec2(0, 1)).r; }
        void main() { pixel = vec4(red(1, 0), red(-1, 0), red(2, 0), red(0, 1)); })")};
      target.bind();
      program.use();
      gl::draw_full_screen();
    });
    drawn = target.read_floats(4);
  });
  CHECK(events_name(__LINE__ - 8));
  CHECK(failure.kind.empty());
  CHECK(drawn == std::vector<float>{0, 7777, 7777, 7777});
}

TEST_CASE("a wrong pixel is described as its values were given") {
  const auto plane = [](float first) {
    return harness::Picture(1, 3, {first, 1, 2}, 1, harness::Rows::from_bottom);
  };
  const Failure failure =
      failure_of([&] { harness::expect_picture(plane(5), harness::Reference(plane(4))); });
  CHECK(failure.details.front() ==
        "The worst is in column 0, row 0 from the bottom: 5 instead of 4.");
}

TEST_CASE("moving a picture to or from the host is host work") {
  const auto verdict = [](harness::Call task) { return failure_of([&] { harness::run(task); }); };
  CHECK(verdict([] { gl::Target(16, 16).read(); }).kind.empty());
  CHECK(verdict([] { gl::Target(17, 16).read(); }).kind == "host-work");
  CHECK(verdict([] { gl::make_texture(gpulab::Image(33, 32)); }).kind == "host-work");
}

TEST_CASE("a wrong picture is recognised, and leaves three files") {
  const auto likeness = [](auto paint) { return failure_of_picture(paint).details.back(); };
  CHECK(failure_of_picture([](double x, double y) { return ramp(x + 0.1, y); }).kind.empty());
  CHECK(failure_of_picture([](double x, double y) { return ramp(x + 0.5, y); }).message ==
        "128 of 128 pixels are wrong");
  CHECK(likeness([](double x, double y) { return ramp(x, 8 - y); }) == "It is upside down.");
  CHECK(likeness([](double x, double y) { return ramp(16 - x, y); }) ==
        "Left and right are swapped.");
  CHECK(likeness([](double x, double y) { return ramp(x - 1, y); }) ==
        "It lies one pixel too far right.");

  const auto spoilt_by = [](double value) {
    return
        [value](double x, double y) { return x == 3.5 && y == 2.5 ? Colour{value} : ramp(x, y); };
  };
  const harness::Suspect blot = {
      "A blot.", [&] { return harness::Reference::sampled(16, 8, 0, spoilt_by(1)); }};
  CHECK(failure_of_picture(spoilt_by(1), {.strays = 1}).kind.empty());
  CHECK(failure_of_picture(spoilt_by(NAN), {.strays = 1}).kind == "wrong-result");
  CHECK(failure_of_picture(spoilt_by(1), {.suspects = {blot}}).details.back() == "A blot.");
  CHECK(gpulab::load_image("actual.png").at(3, 2) == gpulab::Pixel{255, 0, 0});
  CHECK(gpulab::load_image("expected.png").at(3, 2) == gpulab::Pixel{56, 80, 26});
  const gpulab::Image difference = gpulab::load_image("difference.png");
  CHECK(difference.at(3, 2).r == 255);
  CHECK(difference.at(4, 2).r < 90);
}
