#include "base/cache.hpp"

#include <doctest/doctest.h>

#include <chrono>

#include "base/error.hpp"
#include "base/files.hpp"

namespace gpulab::tool {
namespace fs = std::filesystem;
namespace {

bool make_100_kb(const fs::path& folder) {
  std::string bytes(100'000, '\0');
  // Varied, so that a file system that compresses does not shrink it.
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>(std::hash<std::string>{}(std::to_string(i)));
  }
  write_file(folder / "data", bytes);
  return true;
}

TEST_CASE("a key depends on its parts, their order and their boundaries") {
  CHECK(Key().add("a").add("b").text() == Key().add("a").add("b").text());
  CHECK(Key().add("a").add("b").text() != Key().add("b").add("a").text());
  CHECK(Key().add("ab").add("").text() != Key().add("a").add("b").text());
}

TEST_CASE("a key is the one that earlier versions stored in grade folders") {
  CHECK(Key().add("twice").add("a longer text, of more than 16 bytes").text() ==
        "40249b1046f3d02e");
}

TEST_CASE("an entry is made once, and nothing is kept of work that failed") {
  const TemporaryFolder folder;
  const Cache cache(folder.path());
  CHECK(cache.get(Key(), [](const fs::path&) { return false; }).empty());
  CHECK_THROWS_AS(cache.get(Key(), [](const fs::path&) -> bool { throw Error("no"); }), Error);
  CHECK(fs::is_empty(folder.path()));
  const fs::path entry = cache.get(Key(), make_100_kb);
  CHECK(cache.get(Key(), [](const fs::path&) { return false; }) == entry);
}

TEST_CASE("of two commands that make one entry, the slower takes the faster's") {
  const TemporaryFolder folder;
  const Cache cache(folder.path());
  const fs::path entry = cache.get(Key(), [&](const fs::path& draft) {
    cache.get(Key(), make_100_kb);
    write_file(draft / "data", "slower");
    return true;
  });
  CHECK(fs::file_size(entry / "data") == 100'000);
}

TEST_CASE("trimming drops what was used longest ago, but nothing in use") {
  const TemporaryFolder folder;
  const Cache cache(folder.path());
  std::vector<fs::path> entries;
  for (int i = 0; i < 3; ++i) {
    entries.push_back(cache.get(Key().add(std::to_string(i)), make_100_kb));
    fs::last_write_time(entries[i], fs::file_time_type::clock::now() - std::chrono::hours(9 - i));
  }
  cache.get(Key().add("0"), make_100_kb);
  SUBCASE("room for two") {
    cache.trim(250'000, 0);
    CHECK(fs::exists(entries[2]));
  }
  SUBCASE("room for none") {
    cache.trim(0, 600);
    CHECK_FALSE(fs::exists(entries[2]));
  }
  CHECK(fs::exists(entries[0]));
  CHECK_FALSE(fs::exists(entries[1]));
}

TEST_CASE("writing goes through a link, and a full disk is an error") {
  const TemporaryFolder folder;
  fs::create_symlink("target", folder.path() / "link");
  write_file(folder.path() / "link", "text");
  CHECK(read_file(folder.path() / "target") == "text");
  CHECK_THROWS_WITH(write_file("/dev/full", "text"),
                    "cannot write /dev/full: No space left on device");
}

}  // namespace
}  // namespace gpulab::tool
