#include "judging.hpp"

static void check(Grey& task, int photo_width, int photo_height, int width, int height) {
  gpulab::Image image(photo_width, photo_height);
  for (gpulab::Pixel& pixel : image.pixels) {
    const auto byte = [] { return static_cast<std::uint8_t>(harness::random_int(10, 255)); };
    pixel = {byte(), byte(), byte(), byte()};
  }
  const gl::Texture photo = gl::make_texture(image);
  bind_filtered(photo);
  const gl::Target grey = poisoned(width, height);

  run_task([&] { task.draw(photo, grey); });
  expect_drawn(download(grey));

  const auto shifted = [&](double texels) {
    return harness::Suspect{half_a_texel, [&, texels] {
                              return exactly(reference::grey(image, width, height, texels));
                            }};
  };
  harness::expect_picture(
      picture_of(download(grey)), exactly(reference::grey(image, width, height)),
      {.tolerance = reference::grey_tolerance, .suspects = {shifted(-0.5), shifted(0.5)}});

  gpulab::Image after(photo_width, photo_height);
  glBindTexture(GL_TEXTURE_2D, photo);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, after.pixels.data());
  harness::expect(gl::upside_down(after) == image, "the input `photo` was changed");
}

TEST_CASE("turns 7 x 5 pixels grey, and a single one") {
  const auto task = made_by(make_grey);
  check(*task, 7, 5, 7, 5);
  check(*task, 1, 1, 1, 1);
}

TEST_CASE("stretches and shrinks photos of up to 131 x 67 pixels") {
  const auto task = made_by(make_grey);
  const gl::Texture dot = gl::make_texture(gpulab::Image(1, 1));
  const gl::Target small = poisoned(1, 1);
  run_task([&] { task->draw(dot, small); });  // a first call may build programs
  harness::measure("large", 97 * 71);
  check(*task, 131, 67, 97, 71);
  check(*task, 5, 3, 64, 33);
  check(*task, 2, 40, 1, 17);
}
