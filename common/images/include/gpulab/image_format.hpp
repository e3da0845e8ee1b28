// Looks over an image file before it is decoded. The decoders know nothing of EXIF, accept a JPEG
// that is cut short, and do not say what to do about a file that they cannot read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "gpulab/file_error.hpp"

namespace gpulab::detail {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
inline constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

/// What a file's headers say of its picture.
struct ImageFacts {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  int orientation = 1;  // as in EXIF: 1 is upright, and 2 to 8 are mirrored or turned
};

/// The number in the `count` bytes from `at` on. Bytes past the end count as zeros.
inline std::uint32_t number_at(std::string_view bytes, std::size_t at, int count,
                               bool big_endian = true) {
  std::uint32_t number = 0;
  for (int i = 0; i < count; ++i) {
    const std::size_t place = at + (big_endian ? i : count - 1 - i);
    number = number << 8 | (place < bytes.size() ? static_cast<unsigned char>(bytes[place]) : 0);
  }
  return number;
}

/// The checksum of a PNG chunk.
inline std::uint32_t png_checksum(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = rest >> 1 ^ (rest % 2 == 1 ? 0xedb88320 : 0);
      remainders[byte] = rest;
    }
    return remainders;
  }();
  std::uint32_t sum = 0xffffffff;
  for (const unsigned char byte : bytes) sum = table[(sum ^ byte) & 0xff] ^ sum >> 8;
  return ~sum;
}

/// A phone stores a photo as its sensor saw it, with a note of how it was held. If the note is
/// missing or makes no sense, the photo counts as upright, as it does in image viewers.
inline int exif_orientation(std::string_view exif) {
  constexpr std::uint32_t orientation_tag = 0x112;
  constexpr std::size_t entry_bytes = 12;
  const bool big_endian = exif.starts_with("MM");
  const auto number = [&](std::size_t at, int count) {
    return number_at(exif, at, count, big_endian);
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * entry_bytes;
    if (number(entry, 2) != orientation_tag) continue;
    const bool is_long = number(entry + 2, 2) == 4;
    const std::uint32_t value = number(entry + 8, is_long ? 4 : 2);
    if (value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

/// Throws unless `start`, the first few dozen bytes of a file, is that of a PNG or a JPEG.
inline void require_png_or_jpeg(std::string_view start, const std::string& name) {
  using namespace std::string_view_literals;
  if (start.starts_with(png_signature) || start.starts_with(jpeg_signature)) return;
  if (start.empty()) throw FileError(name + ": the file is empty");
  if (png_signature.starts_with(start) || jpeg_signature.starts_with(start)) {
    throw FileError(name + ": the file is cut short; copy or download it again");
  }
  if (start.substr(1).starts_with("PNG")) {
    throw FileError(name + ": this PNG was damaged by being copied as text; copy it as binary");
  }
  if (start.starts_with("version https://git-lfs")) {
    throw FileError(name + ": this is a Git LFS pointer; `git lfs pull` fetches the picture");
  }

  struct Other {
    std::size_t at;
    std::string_view signature;
    const char* title;
  };
  static constexpr Other others[] = {{4, "ftyphei", "a HEIC photo"},
                                     {4, "ftypmif1", "a HEIC photo"},
                                     {4, "ftypavi", "an AVIF image"},
                                     {4, "ftypcrx", "a raw photo"},
                                     {4, "ftyp", "a video"},
                                     {8, "WEBP", "a WebP image"},
                                     {0, "GIF8", "a GIF image"},
                                     {0, "BM", "a BMP image"},
                                     {0, "II*\0"sv, "a TIFF image or a raw photo"},
                                     {0, "MM\0*"sv, "a TIFF image or a raw photo"},
                                     {0, "\xff\x0a", "a JPEG XL image"},
                                     {4, "JXL ", "a JPEG XL image"},
                                     {4, "jP  ", "a JPEG 2000 image"},
                                     {0, "%PDF", "a PDF document"},
                                     {0, "<", "a web page or an SVG drawing"}};
  for (const Other& other : others) {
    if (other.at > start.size() || !start.substr(other.at).starts_with(other.signature)) continue;
    throw FileError(name + ": this is " + other.title + "; save the picture as PNG or JPEG first");
  }
  throw FileError(name + ": this is neither a PNG nor a JPEG file");
}

/// Walks a whole PNG or JPEG file, and throws at the first fault in its structure.
class ImageInspector {
 public:
  ImageInspector(std::string_view file, std::string name) : file_(file), name_(std::move(name)) {}

  ImageFacts inspect() {
    require_png_or_jpeg(file_, name_);
    if (file_.starts_with(png_signature)) {
      walk_png();
    } else {
      walk_jpeg();
    }
    return facts_;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw FileError(name_ + ": " + cause); }

  std::string_view take(std::size_t count) {
    if (count > file_.size() - at_) {
      fail("the file is cut short after " + std::to_string(file_.size()) +
           " bytes; copy or download it again");
    }
    at_ += count;
    return file_.substr(at_ - count, count);
  }

  std::uint32_t take_number(int bytes) { return number_at(take(bytes), 0, bytes); }

  /// A chunk is a length, a type of four letters, the data and a checksum.
  void walk_png() {
    take(png_signature.size());
    for (std::string_view type; type != "IEND";) {
      const std::size_t start = at_;
      const std::string_view chunk = take(4 + std::size_t{take_number(4)});
      const std::string_view data = chunk.substr(4);
      type = chunk.substr(0, 4);
      const bool is_optional = type[0] >= 'a' && type[0] <= 'z' && type != "tRNS";
      if (take_number(4) != png_checksum(chunk) && !is_optional) {
        fail("the PNG is damaged: the checksum of the part at byte " + std::to_string(start) +
             " is wrong");
      }
      if (type == "CgBI") fail("this is an iOS app's kind of PNG; save it as an ordinary one");
      if (type == "eXIf") facts_.orientation = exif_orientation(data);
      if (type == "IHDR") {
        facts_.width = number_at(data, 0, 4);
        facts_.height = number_at(data, 4, 4);
      }
    }
  }

  /// A segment is 0xff, a marker, a length and the data. The coded pixels lie between segments.
  void walk_jpeg() {
    using namespace std::string_view_literals;
    constexpr std::uint32_t end_of_image = 0xd9;
    constexpr std::uint32_t start_of_scan = 0xda;
    constexpr std::uint32_t metadata = 0xe1;
    bool has_pixels = false;
    for (std::uint32_t marker = next_marker(); marker != end_of_image; marker = next_marker()) {
      const std::uint32_t length = take_number(2);
      if (length < 2) fail("the JPEG is damaged at byte " + std::to_string(at_ - 2));
      const std::string_view data = take(length - 2);
      has_pixels = has_pixels || marker == start_of_scan;
      if (marker == metadata && data.starts_with("Exif\0\0"sv)) {
        facts_.orientation = exif_orientation(data.substr(6));
      }
      if (marker >= 0xc0 && marker <= 0xcf && marker != 0xc4 && marker != 0xcc) {
        read_frame(marker, data);
      }
    }
    if (!has_pixels) fail("the JPEG is damaged: it has no pixels");
  }

  /// Skips coded pixels, and the markers that have no segment.
  std::uint32_t next_marker() {
    for (std::uint32_t previous = 0;;) {
      const std::uint32_t byte = static_cast<unsigned char>(take(1)[0]);
      const bool is_bare = byte <= 1 || byte == 0xff || (byte >= 0xd0 && byte <= 0xd8);
      if (previous == 0xff && !is_bare) return byte;
      previous = byte;
    }
  }

  void read_frame(std::uint32_t marker, std::string_view data) {
    const std::string advice = "; save it as an ordinary JPEG or a PNG";
    const std::uint32_t bits = number_at(data, 0, 1);
    if (marker >= 0xc8) fail("this JPEG uses arithmetic coding" + advice);
    if (marker >= 0xc3) fail("this JPEG uses lossless or hierarchical coding" + advice);
    if (bits != 8) fail("this JPEG has " + std::to_string(bits) + " bits a channel" + advice);
    facts_.height = number_at(data, 1, 2);
    facts_.width = number_at(data, 3, 2);
  }

  std::string_view file_;
  std::string name_;
  std::size_t at_ = 0;
  ImageFacts facts_;
};

}  // namespace gpulab::detail
