#include <opencv2/core/check.hpp>
#include <opencv2/core/mat.hpp>
#include <stdexcept>

#include "image_filters.hpp"
#include "pictures.hpp"

using harness::Where;

/// A header over memory that the harness watches.
static cv::Mat mat_over(const std::uint8_t* pixels, const Grey& shape) {
  return {shape.height, shape.width, CV_8UC1, const_cast<std::uint8_t*>(pixels)};
}

/// `canvas`, with `region` of `patch` laid on it at `corner`.
static Grey pasted(const Grey& canvas, cv::Point corner, const Grey& patch, cv::Rect region) {
  return filters::make_grey(canvas.width, canvas.height, [&](int x, int y) {
    const cv::Point from = cv::Point(x, y) - corner + region.tl();
    return region.contains(from) ? patch.at(from.x, from.y) : canvas.at(x, y);
  });
}

static void show(cv::Rect region) {
  harness::show("the region's x", region.x);
  harness::show("y", region.y);
  harness::show("width", region.width);
  harness::show("height", region.height);
}

static void check_whole(const Grey& picture) {
  const std::size_t columns = picture.width;
  const harness::Input in("in", picture.pixels,
                          {.columns = columns, .where = Where::host, .like_result = true});
  const harness::Output<std::uint8_t> out("out", in.size(),
                                          {.columns = columns, .where = Where::host});
  cv::Mat result = mat_over(out.data(), picture);

  harness::run([&] { gaussian_mat(mat_over(in.data(), picture), result); });

  harness::expect(result.data == out.data(),
                  "`out` had the right size and type, but got new memory");
  harness::expect_equal(out, filters::gaussian(picture).pixels);
}

/// The result goes to a region of another picture, which has another width.
static void check_region(int width, int height, cv::Rect region, Where where = Where::host) {
  const Grey picture = random_picture(width, height);
  const Grey canvas = filters::make_grey(width + 1, height, [](int, int) { return 7; });
  const cv::Point corner = {1, height - region.height};
  const harness::Input in("around_in", picture.pixels,
                          {.columns = std::size_t(width), .where = where, .partly_read = true});
  const harness::InOut out("around_out", canvas.pixels,
                           {.columns = std::size_t(canvas.width),
                            .where = where,
                            .partly_read = true,
                            .partly_written = true});
  cv::Mat result = mat_over(out.data(), canvas)(cv::Rect(corner, region.size()));
  show(region);
  harness::show("out's x", corner.x);
  harness::show("out's y", corner.y);

  harness::run([&] { gaussian_mat(mat_over(in.data(), picture)(region), result); });

  harness::expect_equal(out, pasted(canvas, corner, filters::gaussian(picture), region).pixels);
}

/// `in` and `out` need not be arrays of the harness.
static void check_own_memory(const cv::Mat& in, const Grey& picture, cv::Mat out) {
  harness::run([&] { gaussian_mat(in, out); }, {.copy_back_bytes = 4 * picture.pixels.size()});
  harness::expect(out.size() == in.size() && out.type() == CV_8UC1,
                  "`out` does not have the size and type of `in`");
  const Grey result =
      filters::make_grey(out.cols, out.rows, [&](int x, int y) { return out.ptr(y)[x]; });
  harness::expect(result == filters::gaussian(picture),
                  "`out` is not the blur of `in`, which has cols = " + std::to_string(in.cols) +
                      " and step = " + std::to_string(in.step[0]));
}

TEST_CASE("blurs whole pictures of 1 x 1, 5 x 4 and 65 x 33 pixels") {
  check_whole(random_picture(1, 1));
  check_whole(random_picture(5, 4));
  check_whole(random_picture(65, 33));
}

TEST_CASE("blurs a black and white picture") { check_whole(black_and_white()); }

TEST_CASE("gives `out` new memory if it is empty, or of another size or type") {
  const Grey picture = random_picture(5, 4);
  for (const cv::Mat& out : {cv::Mat(), cv::Mat(5, 4, CV_8UC1), cv::Mat(4, 5, CV_32FC1)}) {
    check_own_memory(mat_over(picture.pixels.data(), picture), picture, out);
  }
}

TEST_CASE("makes `out` empty if `in` is, and refuses other types than CV_8UC1") {
  cv::Mat out(2, 2, CV_8UC1);
  harness::run([&] { gaussian_mat(cv::Mat(), out); });
  harness::expect(out.empty(), "`in` is empty, but `out` is not");

  for (const int type : {CV_8UC3, CV_16UC1, CV_8SC1}) {
    bool refused = false;
    harness::run([&] {
      try {
        gaussian_mat(cv::Mat::zeros(2, 2, type), out);
      } catch (const std::invalid_argument&) {
        refused = true;
      }
    });
    harness::expect(refused, "no std::invalid_argument is thrown for a picture of type " +
                                 cv::typeToString(type));
  }
}

TEST_CASE("skips the gaps between rows of 5 pixels that are 8 bytes apart") {
  Grey padded = random_picture(8, 4);
  const Grey picture = filters::make_grey(5, 4, [&](int x, int y) { return padded.at(x, y); });
  check_own_memory({4, 5, CV_8UC1, padded.pixels.data(), 8}, picture, {});
}

TEST_CASE("blurs regions in the middle of 7 x 6 pixels, and at each edge") {
  for (const cv::Rect region : {cv::Rect(2, 2, 3, 2),
                                {0, 0, 3, 2},
                                {4, 3, 3, 3},
                                {0, 2, 7, 1},
                                {3, 0, 1, 6},
                                {1, 1, 1, 1}}) {
    check_region(7, 6, region);
  }
}

TEST_CASE("blurs a region of 67 x 35 pixels in place") {
  const Grey picture = random_picture(80, 40);
  const cv::Rect region(5, 3, 67, 35);
  const harness::InOut both("around_in", picture.pixels,
                            {.columns = 80,
                             .where = Where::host,
                             .partly_read = true,
                             .partly_written = true,
                             .like_result = true});
  cv::Mat part = mat_over(both.data(), picture)(region);
  show(region);

  harness::run([&] { gaussian_mat(part, part); });

  harness::expect_equal(both,
                        pasted(picture, region.tl(), filters::gaussian(picture), region).pixels);
}

// The pictures are pinned, so any copy to or from ordinary memory shows that there is a third.
TEST_CASE("blurs a region of 127 x 95 pixels in a picture of 400 x 200") {
  harness::measure("region", 127 * 95);
  check_region(400, 200, {101, 50, 127, 95}, Where::pinned);
}

TEST_CASE("blurs 32,768 x 3 pixels, and 3 x 32,768 (large)") {
  check_whole(random_picture(longest_side, 3));
  check_whole(random_picture(3, longest_side));
}
