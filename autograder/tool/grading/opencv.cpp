#include "grading/opencv.hpp"

#include "base/error.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::tool {

LibraryFlags opencv_flags(const Lab& lab, const Args& modules) {
  if (!contains(lab.libraries, "opencv")) return {};
  install_packages({"opencv"});
  LibraryFlags flags;
  for (const std::string& module : modules) flags.link.push_back(library_file("opencv_" + module));

  // The headers lie under the same prefix as the libraries.
  std::filesystem::path prefix = std::filesystem::canonical(flags.link.at(0));
  while (!exists(prefix / "include/opencv4")) {
    if (prefix == prefix.root_path()) throw Error("no OpenCV headers go with " + flags.link[0]);
    prefix = prefix.parent_path();
  }
  flags.compile = {"-isystem", prefix / "include/opencv4"};  // which hides their many warnings
  return flags;
}

}  // namespace gpulab::tool
