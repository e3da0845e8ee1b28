#include "archives.hpp"
#include "classroom.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace fs = std::filesystem;
namespace {

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, '\0'};
  return bytes;
}

TEST_CASE_FIXTURE(Classroom, "from an export to an import file, through a kill and a rerun") {
  std::vector<Packed> members = {
      {"ann_1_10_lab.zip", zip({{"lab/twice.cu", as_utf16(solved("twice"))},
                                {"lab/negate.cu", solved("negate", "// caf\xE9")},
                                {"lab/fixture.hpp", "#error not the lab's"}})},
      {"<b>bo_2_11_twice.cu", solved("twice")},
      {"<b>bo_2_12_negate.cu", solved("negate", "oops")},
      {"cy_3_13_negate-1.cu", solved("negate")},
      {"di_4_14_lab.zip", "not a zip"},
      {"ed_5_15_negate.cu", solved("negate", "abort();")}};
  write("export.zip", zip(members));
  write("book.csv",
        "Student,ID,Section,Lab (9)\nAnn,1,A,\n<b>bo,2,A,\nCy,3,A,\nDi,4,A,\nEd,5,A,\nFay,6,A,\n");
  const cli::Args options = {"--gradebook", "book.csv"};

  shell(R"("$TOOL" grade 90 export.zip --out out --jobs 1 & )"
        "while [[ ! -e out/.records/1.json ]] && kill -0 $!; do sleep 0.02; done; kill -KILL $!; "
        "wait");
  REQUIRE_FALSE(fs::exists(path("out/grades.csv")));
  const cli::Json seed = cli::Json::parse(read("out/run.json")).at("seed");
  const Outcome resumed = grade(options, "export.zip");
  REQUIRE_MESSAGE(resumed.code == 1, resumed.output);
  CHECK_HAS(resumed.output, "4 to grade, 1 unchanged");
  CHECK_HAS(resumed.output, "Fay (6)");
  const std::string grades =
      "student,name,score,max_score,status\n1,ann,100,100,graded\n2,<b>bo,60,100,graded\n"
      "3,cy,40,100,missing-files\n4,di,,100,refused\n5,ed,0,100,missing-files\n";
  CHECK(read("out/grades.csv") == grades);
  CHECK(read("out/import.csv") ==
        "Student,ID,Section,Lab "
        "(9)\nAnn,1,A,100\n<b>bo,2,A,60\nCy,3,A,40\nEd,5,A,0\n");
  CHECK(fs::is_empty(path("tmp")));

  CHECK(verdict("2") == "compile-error");
  CHECK(result("5")["tasks"][1]["failure"]["locations"][0]["file"] == "negate.cu");
  CHECK(cli::Json::parse(read("out/run.json")).at("seed") == seed);
  for (const char* file : {"out/2/feedback.html", "out/class.html"}) {
    CHECK_HAS(read(file), "&lt;b&gt;bo");
    CHECK_HAS(read(file), "compile-error");
    CHECK_LACKS(read(file), seed.dump());
  }
  CHECK_FALSE(result("2").contains("seed"));

  CHECK_HAS(grade(options, "export.zip").output, "0 to grade, 5 unchanged");
  CHECK(read("out/grades.csv") == grades);
  members.push_back({"<b>bo_2_16_negate-1.cu", solved("negate")});
  write("export.zip", zip(members));
  CHECK_HAS(grade(options, "export.zip").output, "1 to grade, 4 unchanged");
  CHECK_HAS(read("out/grades.csv"), "2,<b>bo,100,100,graded");
}

TEST_CASE_FIXTURE(Classroom, "a course file sets weights, speed points and hidden tests") {
  const auto hidden_test = [](const char* factor) {
    return std::string("#include \"check_scaled.hpp\"\n#include \"fixture.hpp\"\n") +
           "TEST_CASE(\"the secret size\") { check_scaled(negate, " + factor + ", 777); }\n";
  };
  write("labs/90-fixture/lab.toml", read("labs/90-fixture/lab.toml") +
                                        "[[speed]]\ncase = 'big'\ntask = 'negate'\ntarget = 0.8\n");
  write("staff/course.toml",
        "[[lab]]\nname = '90'\nhidden_tests = 'hidden'\npoints = { twice = 0, negate = 7.5 }\n"
        "speed_points = { negate = 2 }\nspeed_results = 'speed'\n");
  write("staff/speed/ann.json", R"({"problems": [], "means": [], "results": [{"lab": "90-fixture",
        "task": "negate", "status": "ok", "ratio": 0.6, "target": 0.8}]})");
  write("class/ann/negate.cu", solved("negate"));
  write("class/bo/negate.cu", solved("negate", R"(if (n > 77) { printf("size %d", n); return; })"));
  write("class/cy/negate.cu", solved("negate"));

  write("staff/hidden/negate.cpp", hidden_test("1"));
  const Outcome wrong = grade({"--course", "staff/course.toml"});
  CHECK(wrong.code == 2);
  CHECK_HAS(wrong.output, "itself fails a hidden test: the secret size");

  write("staff/hidden/negate.cpp", hidden_test("-1"));
  const Outcome outcome = grade({"--course", "staff/course.toml"});
  CHECK_MESSAGE(outcome.code == 1, outcome.output);
  CHECK_HAS(read("out/grades.csv"),
            "ann,ann,9,9.5,graded\nbo,bo,0,9.5,graded\ncy,cy,,9.5,awaiting-speed\n");
  CHECK(verdict("bo") == "hidden-test");
  CHECK_HAS(read("out/class.html"), "the secret size");
  for (const char* file : {"out/bo/feedback.html", "out/bo/result.json"}) {
    CHECK_LACKS(read(file), "secret size");
    CHECK_LACKS(read(file), "size 777");
  }
}

TEST_CASE_FIXTURE(Classroom,
                  "a fault of the grader is no score, and is tried again; settings regrade") {
  write("class/ann/negate.cu", solved("negate"));
  write("class/bo/negate.cu", solved("negate", R"(fputs("fault\n", stderr); _Exit(2);)"));
  CHECK(grade({"--seed", "5"}).code == 2);
  CHECK_HAS(read("out/grades.csv"), "ann,ann,40,100,missing-files\nbo,bo,,100,grader-fault\n");
  CHECK_HAS(grade().output, "1 to grade, 1 unchanged");

  // /dev/full takes no bytes, as a full disk does.
  fs::remove(path("out/grades.csv"));
  fs::create_symlink("/dev/full", path("out/grades.csv"));
  write("mapping.csv", "path,task\nbo,ignore\n");
  const Outcome full = grade({"--seed", "6", "--mapping", "mapping.csv"});
  CHECK_HAS(full.output, "1 to grade, 0 unchanged");
  CHECK(full.code == 2);
  CHECK_HAS(full.output, "The disk is full");
}

TEST_CASE_FIXTURE(Classroom, "an unset read costs points only if its value matters") {
  const auto reading = [&](const std::string& use) {
    return solved(
        "negate", "probe<<<1, 1>>>();",
        "__device__ int kept; __global__ void probe() { __shared__ int unset[2]; " + use + " }");
  };
  write("class/harmless/negate.cu", reading("kept = 0 * *(volatile int*)unset;"));
  write("class/harmful/negate.cu", reading("kept = *(volatile int*)unset;"));
  REQUIRE(grade().succeeded());
  CHECK(verdict("harmless") == "passed");
  CHECK(verdict("harmful") == "uninitialized-read");
}

TEST_CASE_FIXTURE(Classroom, "identical files run once, and nobody sees another's name") {
  const std::string prints_the_time = solved(
      "negate",
      R"(std::cout << std::chrono::steady_clock::now().time_since_epoch().count() << std::endl;
         abort();)",
      "#include <chrono>\n#include <iostream>");
  write("class/annabel/annabels-work/negate.cu", prints_the_time);
  write("class/boris/negate.cu", prints_the_time);
  write("class/boris/twice.cu", prints_the_time);
  write("class/cyril/negate.cu", prints_the_time + "\n");
  grade({"--jobs", "2"});

  CHECK(verdict("boris") == "crash");
  CHECK(result("boris")["tasks"][1]["tests"] == result("annabel")["tasks"][1]["tests"]);
  CHECK(result("boris")["tasks"][1]["tests"] != result("cyril")["tasks"][1]["tests"]);
  CHECK(result("boris")["tasks"][0]["name"] == "twice");
  for (const std::string file : {"/feedback.html", "/result.json"}) {
    CHECK_LACKS(read("out/boris" + file), "annabel");
    CHECK_LACKS(read("out/annabel" + file), "boris");
  }
}

TEST_CASE_FIXTURE(Classroom, "slips on the command line are named, and overwrite nothing") {
  CHECK_HAS(grade().output, "there is no file or folder class");
  write("class/notes.txt", "");
  CHECK_HAS(grade().output, "found no student's work");
  write("class/ann/negate.cu", "");
  write("out/grades.csv", "mine");
  CHECK_HAS(grade().output, "it holds something else");
  CHECK(read("out/grades.csv") == "mine");
  CHECK_HAS(tool({"grade", "90", "class", "--out", "class/out"}).output,
            "inside the submissions folder");
  write("course.toml", "[[lab]]\nname = '90'\npoints = { twise = 1 }\n");
  CHECK_HAS(grade({"--course", "course.toml"}).output, "course.toml:3: unknown key `twise`");
}

}  // namespace
}  // namespace gpulab::classroom
