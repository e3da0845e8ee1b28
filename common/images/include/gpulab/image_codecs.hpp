// The calls of libpng and libjpeg-turbo that are behind image_file.hpp.
#pragma once

#include <png.h>  // It brings <stdio.h>, which jpeglib.h needs first.
//
#include <jerror.h>
#include <jpeglib.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

#include "gpulab/image.hpp"

namespace gpulab::detail {

/// Both libraries report a failure to a function that must not return, and ours throw this.
struct CodecError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename Action>
struct OnExit {
  explicit OnExit(Action action) : action(action) {}
  OnExit(const OnExit&) = delete;
  OnExit& operator=(const OnExit&) = delete;
  ~OnExit() { action(); }

  Action action;
};

inline void throw_png_error(png_structp, const char* message) { throw CodecError(message); }
inline void ignore_png_warning(png_structp, const char*) {}

inline Image decode_png(std::string_view bytes) {
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
  const OnExit release([&] { png_destroy_read_struct(&png, &info, nullptr); });
  if (info == nullptr) throw std::bad_alloc();
  png_set_user_limits(png, Image::max_pixels, Image::max_pixels);
  png_set_read_fn(png, &bytes, [](png_structp reader, png_bytep to, std::size_t count) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(reader));
    if (count > rest.size()) throw CodecError("it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
  });
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);

  Image image(static_cast<int>(png_get_image_width(png, info)),
              static_cast<int>(png_get_image_height(png, info)));
  for (int pass = 0; pass < passes; ++pass) {
    for (int y = 0; y < image.height; ++y) png_read_row(png, &image.at(0, y).r, nullptr);
  }
  return image;
}

inline std::string encode_png(const Image& image) {
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
  const OnExit release([&] { png_destroy_write_struct(&png, &info); });
  if (info == nullptr) throw std::bad_alloc();
  png_set_user_limits(png, Image::max_pixels, Image::max_pixels);
  std::string bytes;
  const auto append = [](png_structp writer, png_bytep from, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(from), count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, image.width, image.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  for (int y = 0; y < image.height; ++y) png_write_row(png, &image.at(0, y).r);
  png_write_end(png, nullptr);
  return bytes;
}

inline jpeg_error_mgr throwing_jpeg_errors() {
  jpeg_error_mgr errors{};
  jpeg_std_error(&errors);
  // Other warnings, such as of stray bytes between two parts, leave the picture right.
  errors.emit_message = [](j_common_ptr jpeg, int) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_HUFF_BAD_CODE || code == JWRN_HIT_MARKER) jpeg->err->error_exit(jpeg);
  };
  errors.error_exit = [](j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    throw CodecError(message.data());
  };
  return errors;
}

inline Image decode_jpeg(std::string_view bytes) {
  jpeg_error_mgr errors = throwing_jpeg_errors();
  jpeg_decompress_struct jpeg{};
  jpeg.err = &errors;
  const OnExit release([&] { jpeg_destroy_decompress(&jpeg); });
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  const bool is_cmyk = jpeg.out_color_space == JCS_CMYK;
  if (!is_cmyk) jpeg.out_color_space = JCS_EXT_RGBA;
  Image image(static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height));
  jpeg_start_decompress(&jpeg);
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = &image.at(0, y).r;
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  if (!is_cmyk) return image;
  for (Pixel& pixel : image.pixels) {  // Each channel is the light that its ink lets through.
    const auto dimmed = [&](int light) -> std::uint8_t { return (light * pixel.a + 127) / 255; };
    pixel = {dimmed(pixel.r), dimmed(pixel.g), dimmed(pixel.b)};
  }
  return image;
}

inline std::string encode_jpeg(Image image, int quality) {
  jpeg_error_mgr errors = throwing_jpeg_errors();
  jpeg_compress_struct jpeg{};
  jpeg.err = &errors;
  const OnExit release([&] { jpeg_destroy_compress(&jpeg); });
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = image.width;
  jpeg.image_height = image.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_RGBA;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // Colour in full detail.
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = &image.at(0, y).r;
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  const OnExit free_bytes([&] { std::free(bytes); });
  return {reinterpret_cast<char*>(bytes), size};
}

}  // namespace gpulab::detail
