#include "judging.hpp"

static auto build() {
  return made_by([] { return make_gradient(); });
}

static void check(Gradient& task, const Plane& values, int rounds) {
  const gl::Target grey = upload(values);
  bind_filtered(grey.texture());
  const gl::Target gradient = poisoned(values.width, values.height, 2);

  run_task(grey.texture(), [&] {
    task.draw(grey, rounds, gradient);
    harness::opengl::will_sample(gradient.texture());
  });

  const Plane expected = reference::gradient(values, rounds);
  const auto with_rounds = [&](int done) {
    return harness::Suspect{"This is the gradient after " + std::to_string(done) +
                                " rounds of blur, and not " + std::to_string(rounds) + ".",
                            [&, done] { return exactly(reference::gradient(values, done)); }};
  };
  const auto with_y_downwards = [&] {
    Plane flipped = expected;
    for (std::size_t i = 1; i < flipped.values.size(); i += 2) flipped.values[i] *= -1;
    return exactly(flipped);
  };
  const auto shifted = [&](double texels) {
    return harness::Suspect{
        half_a_texel, [&, texels] {
          const Plane moved = plane_of(values.width + 2, values.height + 2, [&](int x, int y) {
            return values.between(x - 0.5 + texels, y - 0.5 + texels, 0, Plane::repeats_edge);
          });
          const Plane wider = reference::gradient(moved, rounds);
          Plane cut = expected;
          for (int i = 0; i < 2 * cut.width * cut.height; ++i) {
            cut.values[i] = wider.at(i / 2 % cut.width + 1, i / 2 / cut.width + 1, i % 2);
          }
          return exactly(cut);
        }};
  };
  harness::expect_picture(
      picture_of(numbers_in(gradient, not_drawn, 2)), exactly(expected),
      {.tolerance = reference::gradient_tolerance,
       .black = -0.2,
       .white = 0.2,
       .suspects = {{"Green has the wrong sign: y grows upwards.", with_y_downwards},
                    with_rounds(std::max(rounds - 1, 0)),
                    with_rounds(rounds + 1),
                    shifted(-0.5),
                    shifted(0.5)}});
  expect_unchanged("grey", grey, values);
}

TEST_CASE("finds the gradient of 7 x 5 pixels or fewer, without blur") {
  const auto task = build();
  check(*task, random_plane(7, 5, 1, 0, 1), 0);
  check(*task, random_plane(1, 1, 1, 0, 1), 0);
  check(*task, random_plane(1, 9, 1, 0, 1), 0);
}

TEST_CASE("blurs up to 33 x 17 pixels 1, 2 and 3 times") {
  const auto task = build();
  for (const int rounds : {1, 2, 3}) check(*task, random_plane(33, 17, 1, 0, 1), rounds);
  check(*task, random_plane(33, 2, 1, 0, 1), 2);
  check(*task, random_plane(9, 2, 1, 0, 1), 2);
  check(*task, random_plane(2, 9, 1, 0, 1), 2);
  check(*task, random_plane(1, 1, 1, 0, 1), 2);
}

TEST_CASE("blurs values from -1 to 1, which a target of GL_RGBA8 cannot hold") {
  check(*build(), random_plane(11, 8, 1, -1, 1), 2);
}

TEST_CASE("blurs a sharp edge 24 times") {
  check(*build(), plane_of(41, 5, [](int x, int) { return x < 20 ? -1 : 1; }), 24);
}

TEST_CASE("blurs noisy shapes on 113 x 77 pixels 12 times") {
  const auto task = build();
  check(*task, Plane(3, 2), 1);  // a first call may build programs
  harness::measure("large", 113 * 77);
  check(*task, scene_of_circles(harness::random_bits()).grey, 12);
}
