#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "gpulab/image_file.hpp"
#include "gpulab/sample_image.hpp"

namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using gpulab::Image;
using Pixels = std::vector<gpulab::Pixel>;

std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

std::string big_endian(std::uint32_t number) {
  const int n = static_cast<int>(number);
  return bytes({n >> 24, n >> 16, n >> 8, n});
}

std::string chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size()) + type + data +
         big_endian(gpulab::detail::png_checksum(type + data));
}

enum Colours { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

/// An uncompressed PNG. `extra` is chunks to put before the pixels.
std::string png(int width, int height, int bits, Colours colours,
                const std::vector<std::string>& rows, const std::string& extra = "") {
  std::string data;
  for (const std::string& row : rows) data += '\0' + row;
  const int size = static_cast<int>(data.size());
  std::uint32_t sum = 1;
  std::uint32_t sum_of_sums = 0;  // Together they are the Adler checksum.
  for (const unsigned char byte : data) sum_of_sums += sum += byte;
  const std::string stored = bytes({0x78, 1, 1, size, size >> 8, ~size, ~size >> 8}) + data;
  return std::string(gpulab::detail::png_signature) +
         chunk("IHDR", big_endian(width) + big_endian(height) + bytes({bits, colours, 0, 0, 0})) +
         extra + chunk("IDAT", stored + big_endian(sum_of_sums << 16 | sum)) + chunk("IEND", "");
}

Image decode(const std::string& file) { return gpulab::decode_image(file, "p"); }

template <typename Action>
std::string complaint(Action action) {
  try {
    action();
  } catch (const gpulab::FileError& error) {
    return error.what();
  }
  return "no complaint";
}

std::string refusal(const std::string& file) {
  return complaint([&] { decode(file); });
}

/// EXIF data in which the camera's make comes before the orientation.
std::string exif(int orientation, bool is_big_endian) {
  return is_big_endian ? "MM\0*\0\0\0\x08\0\x02"s + bytes({1, 15, 0, 2, 0, 0, 0, 2, 'X', 0, 0, 0}) +
                             bytes({1, 18, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0})
                       : "II*\0\x08\0\0\0\x02\0"s + bytes({15, 1, 2, 0, 2, 0, 0, 0, 'X', 0, 0, 0}) +
                             bytes({18, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0});
}

std::string with_exif(std::string jpeg, const std::string& data) {
  return jpeg.insert(2, "\xff\xe1" + big_endian(data.size() + 8).substr(2) + "Exif\0\0"s + data);
}

/// "12/34" for a grey picture of those values.
std::string digits(const Image& image) {
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    if (y > 0) text += '/';
    for (int x = 0; x < image.width; ++x) text += static_cast<char>(image.at(x, y).r);
  }
  return text;
}

struct Folder {
  Folder() { REQUIRE(mkdtemp(path.data()) != nullptr); }
  ~Folder() { fs::remove_all(path); }
  std::string path = fs::temp_directory_path() / "gpulab-image-XXXXXX";
};

}  // namespace

TEST_CASE("every kind of PNG becomes 8-bit RGBA") {
  CHECK(gpulab::detail::png_checksum("IEND") == 0xae426082);
  CHECK(decode(png(1, 1, 8, grey, {bytes({7})})).pixels == Pixels{{7, 7, 7, 255}});
  CHECK(decode(png(1, 1, 8, grey_alpha, {bytes({7, 9})})).pixels == Pixels{{7, 7, 7, 9}});
  CHECK(decode(png(1, 1, 8, rgb, {bytes({1, 2, 3})})).pixels == Pixels{{1, 2, 3, 255}});
  CHECK(decode(png(1, 1, 8, rgba, {bytes({1, 2, 3, 0})})).pixels == Pixels{{1, 2, 3, 0}});
  CHECK(decode(png(3, 1, 1, grey, {bytes({0b10100000})})).pixels ==
        Pixels{{255, 255, 255}, {0, 0, 0}, {255, 255, 255}});
  const std::string colours = chunk("PLTE", bytes({1, 2, 3, 4, 5, 6})) + chunk("tRNS", bytes({9}));
  CHECK(decode(png(2, 1, 4, palette, {bytes({0x10})}, colours)).pixels ==
        Pixels{{4, 5, 6, 255}, {1, 2, 3, 9}});
}

TEST_CASE("16 bits are rounded to the nearest 8") {
  CHECK(decode(png(1, 1, 16, rgba, {bytes({0, 128, 0, 129, 255, 0, 255, 255})})).pixels ==
        Pixels{{0, 1, 254, 255}});
  CHECK(decode(png(1, 1, 16, grey, {bytes({100, 100})})).pixels == Pixels{{100, 100, 100, 255}});
}

TEST_CASE("each EXIF orientation is turned upright") {
  const char* upright[] = {"123/456",  "123/456",  "321/654",  "654/321",  "456/123",
                           "14/25/36", "41/52/63", "63/52/41", "36/25/14", "123/456"};
  for (int orientation = 0; orientation <= 9; ++orientation) {
    for (const bool is_big_endian : {false, true}) {
      const std::string note = chunk("eXIf", exif(orientation, is_big_endian));
      CHECK(digits(decode(png(3, 2, 8, grey, {"123", "456"}, note))) == upright[orientation]);
    }
  }
}

TEST_CASE("a phone's JPEG is turned upright, whatever else it carries") {
  const std::string jpeg = gpulab::encode_image(gpulab::sample_image(33, 17), "p.jpg");
  const std::string thumbnail = gpulab::encode_image(Image(2, 2), "p.jpg");
  const Image stored = decode(jpeg);
  const Image turned = decode(with_exif(jpeg, exif(6, true) + thumbnail) + "a film may follow");
  REQUIRE(turned.width == 17);
  REQUIRE(turned.height == 33);
  CHECK(turned.at(16, 0) == stored.at(0, 0));
  CHECK(turned.at(0, 32) == stored.at(32, 16));
  CHECK(decode(with_exif(jpeg, "MM\0*\xff\xff\xff\xff"s)) == stored);
}

TEST_CASE("a PNG keeps every bit, at any size") {
  for (const auto& [width, height] : {std::pair{1, 1}, {1, 7}, {7, 1}, {37, 23}, {1'000'001, 1}}) {
    Image image = gpulab::sample_image(width, height);
    image.at(0, 0).a = 3;
    CHECK(decode(gpulab::encode_image(image, "p.PNG")) == image);
  }
}

TEST_CASE("a JPEG keeps colours nearly, and shows white where they were transparent") {
  const Image image = decode(gpulab::encode_image(Image(9, 5, {200, 0, 100, 51}), "p.jpeg"));
  REQUIRE(image.pixels.size() == 45);
  const gpulab::Pixel pixel = image.at(8, 4);
  CHECK(std::abs(pixel.r - 244) + std::abs(pixel.g - 204) + std::abs(pixel.b - 224) <= 4);
  CHECK(pixel.a == 255);
}

TEST_CASE("a file that is cut short anywhere is refused as such") {
  for (const char* name : {"p.png", "p.jpg"}) {
    const std::string file = gpulab::encode_image(gpulab::sample_image(9, 9), name);
    for (std::size_t size = 1; size < file.size(); ++size) {
      REQUIRE(refusal(file.substr(0, size)).starts_with("p: the file is cut short"));
    }
  }
}

TEST_CASE("other formats are named") {
  CHECK(refusal("") == "p: the file is empty");
  CHECK(refusal("\0\0\0\x18"s + "ftypheic") ==
        "p: this is a HEIC photo; save the picture as PNG or JPEG first");
  CHECK(refusal("RIFF1234WEBPVP8 ").starts_with("p: this is a WebP image"));
  CHECK(refusal("<!DOCTYPE html>").starts_with("p: this is a web page"));
  CHECK(refusal("\x89PNG\n\x1a\n").starts_with("p: this PNG was damaged by being copied as text"));
  CHECK(refusal("hi") == "p: this is neither a PNG nor a JPEG file");

  std::string jpeg = gpulab::encode_image(Image(2, 2), "p.jpg");
  const std::size_t frame = jpeg.find("\xff\xc0");
  jpeg[frame + 4] = 12;
  CHECK(refusal(jpeg).starts_with("p: this JPEG has 12 bits a channel"));
  jpeg[frame + 1] = '\xc9';
  CHECK(refusal(jpeg).starts_with("p: this JPEG uses arithmetic coding"));
}

TEST_CASE("damage and absurd sizes are refused") {
  std::string file = png(3, 1, 8, grey, {"123"});
  file[file.find("123")] = '9';
  CHECK(refusal(file) == "p: the PNG is damaged: the checksum of the part at byte 33 is wrong");
  CHECK(refusal(png(3, 2, 8, grey, {"123"})) ==
        "p: the picture's data is damaged (Not enough image data)");
  std::string jpeg = gpulab::encode_image(Image(2, 2), "p.jpg");
  jpeg[jpeg.find("\xff\xdb") + 4] = 9;  // There are only four quantisation tables.
  CHECK(refusal(jpeg) == "p: the picture's data is damaged (Bogus DQT index 9)");
  jpeg = gpulab::encode_image(gpulab::sample_image(64, 64), "p.jpg");
  jpeg.erase(jpeg.size() - 202, 200);
  CHECK(refusal(jpeg).starts_with("p: the picture's data is damaged (Corrupt JPEG data"));
  CHECK(refusal(png(100'000, 100'000, 8, grey, {"1"})) ==
        "p: the picture is 100000 x 100000 pixels, and must have from 1 to 200 million");
  CHECK(refusal(png(0, 1, 8, grey, {""})).starts_with("p: the picture is 0 x 1 pixels"));
  CHECK_THROWS_AS(Image(-1, 1), std::invalid_argument);
  CHECK_THROWS_AS(Image(1 << 16, 1 << 16), std::invalid_argument);
}

TEST_CASE("files are read by their content, and a failed save loses nothing") {
  const Folder folder;
  const std::string path = folder.path + "/a b.png";
  const Image image = gpulab::sample_image(5, 3);
  CHECK(complaint([&] { gpulab::load_image(path); }) == path + ": No such file or directory");
  CHECK(complaint([&] { gpulab::load_image(folder.path); }).ends_with("PNG or JPEG file in it"));

  gpulab::save_image(Image(1, 1), path);
  gpulab::save_image(image, path);
  CHECK(complaint([&] { gpulab::save_image({}, path); }).ends_with("0 pixels cannot be saved"));
  CHECK(complaint([&] { gpulab::save_image(image, path + ".gif"); }).ends_with(".jpg or .jpeg"));
  CHECK(complaint([&] {
          gpulab::save_image(image, folder.path + "/no/p.png");
        }).ends_with("cannot be written: No such file or directory"));
  CHECK(complaint([&] {
          gpulab::save_image(Image(65'536, 1), path + ".jpg");
        }).ends_with("too long for a JPEG; save a PNG"));
  CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);

  fs::rename(path, path + ".jpg");
  CHECK(gpulab::load_image(path + ".jpg") == image);
}
