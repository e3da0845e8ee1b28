#include "reports/warp_access.hpp"

#include "helpers.hpp"
#include "reports/access_picture.hpp"

namespace gpulab::reports {

TEST_CASE("a coalesced load fills four sectors and needs no advice") {
  const auto access = load("global", 4, 4, 4, [](int lane) { return 4 * lane; });
  const SectorMap sectors = map_sectors(access);
  REQUIRE(sectors.size() == 4);
  CHECK(sectors.at(2).at(12).lanes == Lanes{19});
  CHECK(contains(explain(access), "is coalesced"));
  CHECK(suggest(access).empty());
}

TEST_CASE("a walk down a column uses four bytes of each sector") {
  const auto access = load("global", 4, 32, 4, [](int lane) { return 1024 * lane; });
  CHECK(occurrences(access_picture(access).code(), "class='sector'") == 32);
  CHECK(
      contains(explain(access), "32 sectors where 4 would do: 1,024 bytes are moved, and 128 of"));
  CHECK(contains(suggest(access), "1,024 bytes apart"));
}

TEST_CASE("each way to waste sectors gets its own advice") {
  const auto advice = [](const std::function<std::int64_t(int)>& offset) {
    return suggest(load("global", 4, 5, 4, offset));
  };
  CHECK(contains(advice([](int lane) { return 4 + 4 * lane; }), "do not start where a sector"));
  CHECK(contains(advice([](int lane) { return lane / 16 * 1024; }), "share an element"));
  CHECK(contains(advice([](int lane) { return 12 * lane; }), "field of a struct"));
  CHECK(contains(advice([](int lane) { return 4 * lane * lane; }), "scattered"));
  CHECK(contains(advice([](int lane) { return 4 + lane / 8 * 512 + lane % 8 * 4; }), "short runs"));
}

TEST_CASE("idle lanes are left out, and lanes that share bytes are drawn once") {
  const auto access = load("global", 4, 1, 1, [](int lane) { return lane < 3 ? 64 : -1; });
  CHECK(map_sectors(access).at(2).at(0).lanes == Lanes{0, 1, 2});
  CHECK(contains(explain(access), "3 lanes of a warp read the array allocated as `data`"));
  CHECK(contains(access_picture(access).code(), "title='lanes 0–2: byte 64'>×3<"));
}

TEST_CASE("an access that straddles two sectors is drawn in both") {
  const SectorMap sectors =
      map_sectors(load("global", 12, 2, 1, [](int n) { return n ? -1 : 24; }));
  CHECK(sectors.at(0).at(24).length == 8);
  CHECK(sectors.at(1).at(0).length == 4);
}

TEST_CASE("a column of a 32 by 32 tile lies in one bank, and padding spreads it") {
  const auto column = load("shared", 4, 32, 1, [](int lane) { return 128 * lane + 20; });
  CHECK(contains(explain(column), "32 different words lie in bank 5"));
  CHECK(contains(suggest(column), "one element longer"));
  CHECK(contains(access_picture(column).code(), ">+25<"));  // seven are drawn

  const auto padded = load("shared", 4, 1, 1, [](int lane) { return 132 * lane; });
  for (const auto& words : map_banks(padded).banks) CHECK(words.size() == 1);
  CHECK(contains(explain(padded), "no bank conflict"));
}

TEST_CASE("lanes that read one word do not queue") {
  const BankMap map = map_banks(load("shared", 4, 1, 1, [](int) { return 8; }));
  REQUIRE(map.banks[2].size() == 1);
  CHECK(map.banks[2].at(2).size() == 32);
}

TEST_CASE("of 16-byte accesses, the quarter of the warp that queues longest is drawn") {
  const auto access =
      load("shared", 16, 11, 4, [](int lane) { return lane / 8 == 2 ? 128 * lane : 16 * lane; });
  const BankMap map = map_banks(access);
  CHECK(map.first_lane == 16);
  CHECK(map.last_lane == 23);
  CHECK(map.banks[3].size() == 8);
  CHECK(map.banks[4].empty());
}

TEST_CASE("lanes are listed in runs") {
  CHECK(lanes_text({7}) == "lane 7");
  CHECK(lanes_text({0, 1, 2, 8, 30, 31}) == "lanes 0–2, 8, 30–31");
}

}  // namespace gpulab::reports
