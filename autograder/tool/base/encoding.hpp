// Turns the bytes of a file, as any system saves it, into text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpulab::tool {

/// What to do with bytes that are neither UTF-8 nor UTF-16, whose code page can only be guessed.
enum class CodePage {
  likeliest,  ///< For source code, where a wrong guess spoils only comments.
  certain,    ///< For text that people will read. If the code page is in doubt, there is no text.
  latin1      ///< For names and digests, which must not depend on a guess.
};

/// UTF-8 with LF and no byte order mark, or nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes,
                                       CodePage code_page = CodePage::likeliest);

}  // namespace gpulab::tool
