// What follows from made-up times, whose answers can be worked out by hand.
#include "bench/study/analysis.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/study/effort.hpp"
#include "bench/study/labels.hpp"
#include "bench/study/page.hpp"
#include "bench/study/tables.hpp"

namespace gpulab::study {
using doctest::Approx;
using tool::contains;
namespace {

/// Times in microseconds: `fixed`, and so much for each thousand pixels.
Sweep linear(const char* platform, const char* kernel, double fixed, double each, double copy = 0) {
  const bool is_card = copy > 0;
  Sweep sweep{
      platform, kernel, "ok", "", "", is_card ? "Acme <9> Ti" : "Core", is_card ? "gpu" : "cpu"};
  sweep.host = "Core";
  sweep.lines = 7;
  for (const int side : {10, 100, 1000}) {
    const double thousands = side * side / 1e3;
    sweep.samples.push_back({side, is_card ? 0.1 : 0, copy * thousands / 1e6,
                             (fixed + each * thousands) / 1e6, copy * thousands / 1e6, 0.01, 9});
  }
  return sweep;
}

/// The card's kernels are 100 times as fast, once it has spent 10 microseconds on a launch.
Results example() {
  Results results{
      "99-lab",
      "Example",
      {{"blur", "Blur", "", 2, 0},
       {"scale", "Scale", "", 8, 2},
       {"copy", "Copy", "", 8, 0, "memory"},
       {"peak", "Peak", "", 8, 1000, "arithmetic"}},
      {{"one", "One", "", true, 11}, {"card", "Card"}, {"chip", "Chip"}, {"gone", "Gone"}},
      {linear("one", "blur", 0, 2), linear("one", "scale", 0, 2), linear("one", "copy", 0, 1),
       linear("one", "peak", 0, 25), linear("card", "blur", 10, 0.02, 0.485),
       linear("card", "copy", 10, 0.01, 2)}};
  results.put({"chip", "blur", "ok", "", "", "Tiny", "estimate"});
  results.sweeps.back().samples = {{.side = 10, .kernel = 1e-6}, {.side = 100, .kernel = 1e-4}};
  results.put({"gone", "blur", "absent", "no driver", "Install `one`."});
  return results;
}

Costs costs_from(const std::string& text) {
  const tool::TemporaryFolder folder;
  tool::write_file(folder.path() / "costs.toml", text);
  return load_costs(folder.path() / "costs.toml");
}

const char* const prices =
    "currency = 'EUR'\n[[device]]\nname = 'acme 9'\nprice = 500\nwatts = 250.0\nsource = 'a <b>'\n";

}  // namespace

TEST_CASE("a crossover moves as more of the job is counted") {
  const Sweep rival = linear("one", "blur", 0, 2);           // 0.2, 20 and 2,000
  const Sweep card = linear("card", "blur", 10, 0.02, 0.6);  // 10, 10.2, 30; then 10.1, 22.2, 1,230
  CHECK(crossover_text(card, rival, Scope::kernel) == "from 100²");
  CHECK(crossover_text(card, rival, Scope::trip) == "from 1,000²");
  CHECK(crossover_text(card, rival, Scope::first) == "not by 1,000²");
  CHECK(crossover_text(rival, card, Scope::first) == "always");
  CHECK(crossover_text(rival, card, Scope::trip) == "last at 100²");
  CHECK(crossover_text(rival, rival, Scope::kernel) == "not by 1,000²");

  Sweep fluke = rival;
  fluke.samples[0].kernel /= 2;
  fluke.samples[2].kernel /= 2;
  CHECK(crossover_text(fluke, rival, Scope::kernel) == "from 1,000²");
  fluke.samples = {{.side = 7, .kernel = 1}};
  CHECK(crossover_text(fluke, rival, Scope::kernel).empty());
}

TEST_CASE("an estimate competes with its kernel alone") {
  const Results results = example();
  const std::vector<Ranked> alone = ranking(results, results.kernels[0], Scope::kernel);
  REQUIRE(alone.size() == 3);
  CHECK(alone[0].rate == Approx(1e6 / 30e-6));
  CHECK(label(results, alone[2].platform) == "Chip (estimate)");
  const std::vector<Ranked> trip = ranking(results, results.kernels[0], Scope::trip);
  REQUIRE(trip.size() == 2);
  CHECK(trip[0].rate == Approx(1e9));
  CHECK(crossover_text(*alone[2].sweep, *alone[1].sweep, Scope::kernel) == "not by 100²");
  CHECK(crossover_text(*alone[2].sweep, *alone[1].sweep, Scope::trip).empty());
}

TEST_CASE("the roof comes from the two probes") {
  Results results = example();
  results.sweeps[2].samples[1].kernel /= 10;  // from a cache, and so no ceiling
  const Ceilings top = ceilings(results, results.platforms[0]);
  CHECK(*top.memory_bytes_per_second == Approx(8e9));
  CHECK(*top.flops_per_second == Approx(40e9));
  CHECK(top.ridge() == Approx(5));
  CHECK(top.roof(0.25) == Approx(2e9));
  CHECK(top.roof(128) == Approx(40e9));
  CHECK(*share_of_roof(results.sweeps[1], results.kernels[1], top) == Approx(0.5));
  CHECK(*share_of_roof(results.sweeps[0], results.kernels[0], top) == Approx(0.125));
  CHECK(ceilings_csv(results) ==
        "platform,launch_seconds,link_bytes_per_second,memory_bytes_per_second,operations_per_"
        "second\n"
        "one,1e-07,,8e+09,4e+10\n"
        "card,1.0001e-05,2e+09,4e+11,\n");
}

TEST_CASE("only the user's prices are used") {
  const Results results = example();
  const Costs costs = costs_from(prices);
  CHECK(*rate_per(results.sweeps[4], Scope::trip, costs, &Cost::price) == Approx(2e6));
  CHECK(*rate_per(results.sweeps[4], Scope::trip, costs, &Cost::watts) == Approx(4e6));
  CHECK_FALSE(rate_per(results.sweeps[0], Scope::trip, costs, &Cost::price));
  const std::string csv = measurements_csv(results, costs);
  CHECK(contains(
      csv,
      "card,Acme <9> "
      "Ti,gpu,blur,ok,1000,0.1,0.000485,3e-05,0.000485,0.01,9,3.3333e+10,6.6667e+07,1.3333e+08\n"));
  CHECK(contains(csv, "chip,Tiny,estimate,blur,ok,100,,,0.0001,,,,1e+08,,\n"));
  CHECK(contains(csv, "gone,,,blur,absent,,,,,,,,,,\n"));
}

TEST_CASE("a price belongs to the device whose name holds its words") {
  const Costs costs{"", "", {{"RTX 4070"}, {"rtx 4070 ti"}, {"A10"}, {"Intel Core i5"}}};
  CHECK(costs.of("NVIDIA GeForce RTX 4070")->name == "RTX 4070");
  CHECK(costs.of("NVIDIA GeForce RTX 4070 Ti")->name == "rtx 4070 ti");
  CHECK(costs.of("Intel(R) Core(TM) i5-8250U")->name == "Intel Core i5");
  CHECK(costs.of("NVIDIA A100") == nullptr);
  Sweep software{
      .platform = "", .kernel = "", .device = "llvmpipe", .kind = "software", .host = "Core"};
  CHECK(software.hardware() == "Core");
}

TEST_CASE("a bad price is refused, with its line") {
  CHECK(*costs_from("[[device]]\nname = 'a'\nwatts = 0.125").devices[0].watts == 0.125);
  const std::string start = "currency = 'EUR'\n[[device]]\nname = 'a'\n";
  const std::pair<std::string, const char*> faults[] = {
      {start + "price = '1,299'", ":4: `price` must be a plain number"},
      {start + "price = 1,299", ":4: "},
      {start + "price = 1.200  # euros", ":4: 1.200 can be read in two ways. Write 1200 for"},
      {start + "price = -5", ":4: `price` must be a plain number"},
      {start + "watts = nan", ":4: `watts` must be a plain number"},
      {start + "watts = 0", ":4: `watts` cannot be zero"},
      {start + "wats = 5", ":4: unknown key `wats`"},
      {start, ":3: give this device `price`"},
      {start + "watts = 5\n[[device]]\nname = 'A'\nwatts = 6", ":6: there is already"},
      {"[[device]]\nname = ''\nwatts = 5", ":2: `name` is empty"},
      {"[[device]]\nname = 'a'\nprice = 5", ":3: a price needs its unit"}};
  for (const auto& fault : faults) {
    CHECK_THROWS_WITH_AS(costs_from(fault.first), doctest::Contains(fault.second), tool::Error);
  }
}

TEST_CASE("lines are counted by section, without blanks and comments") {
  LineCounts counts;
  count_lines("a;\n\n// b\n// == blur\nc; // d\n/* e\nf */\n\"// g\";\n// == host\nh", "host",
              counts);
  CHECK(counts == LineCounts{{"blur", 2}, {"host", 2}});
}

TEST_CASE("times survive only if the program vouched for them all") {
  const std::string start =
      "{\"device\":\"D\",\"kind\":\"gpu\"}\n{\"side\":32,\"kernel_seconds\":2}\n";
  const auto read = [](const std::string& lines) {
    Sweep sweep;
    read_records(lines, sweep);
    return sweep.status + ' ' + std::to_string(sweep.samples.size());
  };
  CHECK(read(start + "{\"status\":\"ok\"}\n") == "ok 1");
  CHECK(read(start + "{\"status\":\"wrong\"}\n") == "wrong 0");
  CHECK(read(start + "{\"side\":6") == " 0");
  CHECK(read(start + "{\"side\":64}\n{\"status\":\"ok\"}\n") == "crash 0");
}

TEST_CASE("saved results open whole, and damaged ones are refused") {
  const tool::TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "study.json";
  const std::string json = results_json(example());
  tool::write_file(file, json);
  CHECK(results_json(load_results(file)) == json);
  tool::write_file(file, json.substr(0, json.size() / 2));
  CHECK_THROWS_WITH_AS(load_results(file), doctest::Contains("is damaged"), tool::Error);
}

TEST_CASE("the page has every part, and text stays text") {
  Results results = example();
  const std::string page = report_page(results, costs_from(prices), figures(results));
  for (const char* part :
       {"<b>Card</b>, 33.3&nbsp;Gpixel/s<small>66.7 times One", "Acme &lt;9&gt; Ti", "a &lt;b&gt;",
        "estimate from place and route", "<b>absent</b></p><p>No driver.",
        "Install <code>one</code>", "from 100²", "66.7<small>2</small>", "133<small>4</small>",
        "alt='Roofline", ">50%<", ">11<"}) {
    CHECK_MESSAGE(contains(page, part), std::string(part));
  }
  for (const char* part : {"<script", "src='http", ">nan", ">inf", "Was the machine busy"}) {
    CHECK_FALSE_MESSAGE(contains(page, part), std::string(part));
  }
  CHECK_FALSE(contains(report_page(results, {}, {}), "for each watt"));
  results.sweeps[0].samples.back().spread = results.sweeps[1].samples.back().spread = 0.5;
  CHECK(noise_warning(results).starts_with("2 of 6 times"));
}

}  // namespace gpulab::study
