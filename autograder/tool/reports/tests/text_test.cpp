#include "reports/text.hpp"

#include <doctest/doctest.h>

#include "reports/html.hpp"

namespace gpulab::reports {

TEST_CASE("numbers have commas and three significant digits") {
  CHECK(with_commas(0) == "0");
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(268435456) == "268,435,456");
  CHECK(with_commas(-123456) == "-123,456");
  CHECK(figure(4350.1) == "4,350");
  CHECK(figure(50.44) == "50.4");
  CHECK(figure(99.96) == "100");
  CHECK(figure(5.36e-5) == "0.0000536");
  CHECK(figure(0.00412) == "0.00412");
}

TEST_CASE("a duration takes the unit that keeps it short") {
  CHECK(duration(2.5) == "2.5 s");
  CHECK(duration(0.00046) == "460 µs");
  CHECK(duration(0.0009999) == "1 ms");
  CHECK(duration(1e-7) == "100 ns");
}

TEST_CASE("nouns agree with their number") {
  CHECK(counted(1, "pass") == "1 pass");
  CHECK(counted(2, "pass") == "2 passes");
  CHECK(counted(0, "launch") == "0 launches");
  CHECK(counted(1024, "byte") == "1,024 bytes");
}

TEST_CASE("escaping keeps good UTF-8, and replaces what is not text") {
  CHECK(escape("a<b>&\"'") == "a&lt;b&gt;&amp;&quot;&#39;");
  CHECK(escape("é 和 🙂") == "é 和 🙂");
  CHECK(escape(std::string("\0\x1b", 2)) == "??");
  CHECK(escape("\xC0\xBC") == "??");       // an overlong <
  CHECK(escape("\xE2<") == "?&lt;");       // a sequence that was cut short swallows nothing
  CHECK(escape("\xED\xA0\x80") == "???");  // a surrogate
}

TEST_CASE("markup escapes text once, and does not look for slots in it") {
  CHECK(markup("<p>{}{}</p>", {"{}<", markup("<br>")}).code() == "<p>{}&lt;<br></p>");
  CHECK_THROWS(markup("{}"));
  CHECK_THROWS(markup("", {"extra"}));
}

TEST_CASE("pairs of backquotes mark code") {
  CHECK(prose("`a<1>` and ` b").code() == "<code>a&lt;1&gt;</code> and ` b");
}

}  // namespace gpulab::reports
