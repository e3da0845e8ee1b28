#include <fmt/format.h>

#include "base/toml_table.hpp"
#include "classroom/gradescope/bundle.hpp"

namespace gpulab::classroom::gradescope {

Settings Settings::load(const fs::path& file) {
  const std::vector<std::string> keys = {"format", "lab", "seed", "megabytes", "seconds"};
  const tool::TomlTable top = tool::TomlTable::load(file, keys);
  top.require(keys);
  top.integer("format", 1, 1);
  const auto number = [&](const char* key, std::int64_t least, std::int64_t most) {
    return top.integer(key, least, most).value_or(least);
  };
  return {top.text("lab"), static_cast<std::uint32_t>(number("seed", 0, UINT32_MAX)),
          static_cast<int>(number("megabytes", 256, 1 << 20)),
          static_cast<int>(number("seconds", 1, 86400))};
}

std::string Settings::toml() const {
  return fmt::format("format = 1\nlab = {}\nseed = {}\nmegabytes = {}\nseconds = {}\n",
                     tool::toml_string(lab), seed, megabytes, seconds);
}

}  // namespace gpulab::classroom::gradescope
