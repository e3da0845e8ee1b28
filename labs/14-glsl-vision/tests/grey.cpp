#include "judging.hpp"

static auto build() {
  return made_by([] { return make_grey(); });
}

static gpulab::Image noise(int width, int height) {
  gpulab::Image image(width, height);
  for (gpulab::Pixel& pixel : image.pixels) {
    const auto byte = [] { return static_cast<std::uint8_t>(harness::random_int(10, 255)); };
    pixel = {byte(), byte(), byte(), byte()};
  }
  return image;
}

static void check(Grey& task, const gpulab::Image& image, int width, int height,
                  double tolerance = reference::grey_tolerance) {
  const gl::Texture photo = gl::make_texture(image);
  bind_filtered(photo);
  const gl::Target grey = poisoned(width, height);

  run_task(photo, [&] {
    task.draw(photo, grey);
    harness::opengl::will_sample(grey.texture());
  });

  const auto shifted = [&](double texels) {
    return harness::Suspect{half_a_texel, [&, texels] {
                              return exactly(reference::grey(image, width, height, texels));
                            }};
  };
  harness::expect_picture(picture_of(numbers_in(grey, not_drawn)),
                          exactly(reference::grey(image, width, height)),
                          {.tolerance = tolerance, .suspects = {shifted(-0.5), shifted(0.5)}});

  gpulab::Image after(image.width, image.height);
  glBindTexture(GL_TEXTURE_2D, photo);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, after.pixels.data());
  harness::expect(gl::upside_down(after) == image, "the input `photo` was changed");
}

TEST_CASE("turns 7 x 5 pixels grey, and a single one") {
  const auto task = build();
  check(*task, noise(7, 5), 7, 5);
  check(*task, noise(1, 1), 1, 1);
}

TEST_CASE("gives red, green and blue their exact weights") {
  const auto task = build();
  for (const gpulab::Pixel colour :
       {gpulab::Pixel{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {0, 0, 0}, {255, 255, 255}}) {
    check(*task, gpulab::Image(2, 2, colour), 3, 2, reference::one_colour_tolerance);
  }
}

TEST_CASE("stretches and shrinks photos of up to 131 x 67 pixels") {
  const auto task = build();
  const gl::Texture dot = gl::make_texture(gpulab::Image(1, 1));
  const gl::Target small = poisoned(1, 1);
  run_task(dot, [&] { task->draw(dot, small); });  // a first call may build programs
  harness::measure("large", 97 * 71);
  check(*task, noise(131, 67), 97, 71);
  check(*task, noise(5, 3), 64, 33);
  check(*task, noise(2, 40), 1, 17);
}
