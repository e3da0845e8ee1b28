// Reads and writes PNG and JPEG files. Link with -lpng -ljpeg.
//
//   gpulab::Image photo = gpulab::load_image("cat.jpg");
//   photo.at(0, 0) = {255, 0, 0};
//   gpulab::save_image(photo, "cat.png");
//
// Grey, palette and colour pictures, with or without alpha, all become 8-bit RGBA, and a photo is
// turned upright as its EXIF data says. Colour profiles are ignored.
#pragma once

#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <climits>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "gpulab/file_error.hpp"
#include "gpulab/image.hpp"
#include "gpulab/image_codecs.hpp"
#include "gpulab/image_format.hpp"

namespace gpulab {
namespace detail {

inline std::string read_image_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError(path + ": " + std::strerror(errno));
  if (std::filesystem::is_directory(path)) {
    throw FileError(path + ": this is a folder; name a PNG or JPEG file in it");
  }
  std::string bytes;
  std::string piece(1 << 16, '\0');
  do {
    file.read(piece.data(), static_cast<std::streamsize>(piece.size()));
    if (file.bad()) throw FileError(path + ": " + std::strerror(errno));
    bytes.append(piece, 0, file.gcount());
    require_png_or_jpeg(bytes, path);  // at once, since the file could be a whole film
  } while (file && bytes.size() <= INT_MAX);
  return bytes;
}

inline Image turn_upright(Image stored, int orientation) {
  if (orientation == 1) return stored;
  const bool swaps_axes = orientation >= 5;
  const bool mirrors_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirrors_y =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image upright =
      swaps_axes ? Image(stored.height, stored.width) : Image(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y) {
    for (int x = 0; x < stored.width; ++x) {
      (swaps_axes ? upright.at(y, x) : upright.at(x, y)) =
          stored.at(mirrors_x ? stored.width - 1 - x : x, mirrors_y ? stored.height - 1 - y : y);
    }
  }
  return upright;
}

/// JPEG has no alpha, so what is transparent shows white paper.
inline Image on_white(Image image) {
  for (Pixel& pixel : image.pixels) {
    for (std::uint8_t* colour : {&pixel.r, &pixel.g, &pixel.b}) {
      *colour = 255 - ((255 - *colour) * pixel.a + 127) / 255;
    }
  }
  return image;
}

/// Writes beside the file and then renames, so that a failure leaves an older file whole.
inline void replace_file(const std::string& path, const std::string& bytes) {
  std::error_code error;
  std::filesystem::path target = std::filesystem::canonical(path, error);  // through any link
  if (error) target = path;
  const std::string draft = target.string() + "." + std::to_string(getpid()) + ".part";
  std::ofstream file(draft, std::ios::binary);
  file << bytes;
  file.close();
  if (file && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const std::string cause = std::strerror(errno);
  std::filesystem::remove(draft, error);
  throw FileError(path + ": cannot be written: " + cause);
}

}  // namespace detail

/// The picture in the bytes of a PNG or JPEG file. Throws a FileError that starts with `name`.
inline Image decode_image(std::string_view bytes, const std::string& name) {
  if (bytes.size() > INT_MAX) throw FileError(name + ": the file is larger than 2 GiB");
  const detail::ImageFacts facts = detail::ImageInspector(bytes, name).inspect();
  const std::uint64_t pixels = std::uint64_t{facts.width} * facts.height;
  if (pixels == 0 || pixels > Image::max_pixels) {
    throw FileError(name + ": the picture is " + std::to_string(facts.width) + " x " +
                    std::to_string(facts.height) + " pixels, and must have from 1 to " +
                    std::to_string(Image::max_pixels / 1'000'000) + " million");
  }
  try {
    const bool is_png = bytes.starts_with(detail::png_signature);
    return detail::turn_upright(is_png ? detail::decode_png(bytes) : detail::decode_jpeg(bytes),
                                facts.orientation);
  } catch (const detail::CodecError& error) {
    throw FileError(name + ": the picture's data is damaged (" + error.what() + ")");
  } catch (const std::bad_alloc&) {
    throw FileError(name + ": the picture is too large to decode; scale it down first");
  }
}

/// The file's content decides how it is read, and not its extension. Throws a FileError.
inline Image load_image(const std::string& path) {
  return decode_image(detail::read_image_bytes(path), path);
}

/// The bytes of a PNG or JPEG file, as the extension of `name` says. Throws a FileError.
inline std::string encode_image(const Image& image, const std::string& name) {
  constexpr int jpeg_quality = 92;
  constexpr int jpeg_max_side = JPEG_MAX_DIMENSION;
  std::string extension = std::filesystem::path(name).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const bool is_png = extension == ".png";
  if (!is_png && extension != ".jpg" && extension != ".jpeg") {
    throw FileError(name + ": the name must end in .png, .jpg or .jpeg");
  }
  const std::string size = std::to_string(image.width) + " x " + std::to_string(image.height);
  if (image.width <= 0 || image.height <= 0 ||
      image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
    throw FileError(name + ": an image of " + size + " that holds " +
                    std::to_string(image.pixels.size()) + " pixels cannot be saved");
  }
  if (!is_png && (image.width > jpeg_max_side || image.height > jpeg_max_side)) {
    throw FileError(name + ": " + size + " pixels is too long for a JPEG; save a PNG");
  }

  try {
    return is_png ? detail::encode_png(image)
                  : detail::encode_jpeg(detail::on_white(image), jpeg_quality);
  } catch (const std::exception& error) {
    throw FileError(name + ": " + size + " pixels cannot be encoded (" + error.what() + ")");
  }
}

/// A PNG keeps every bit. A JPEG is smaller, and loses fine detail and alpha. Throws a FileError.
inline void save_image(const Image& image, const std::string& path) {
  detail::replace_file(path, encode_image(image, path));
}

}  // namespace gpulab
