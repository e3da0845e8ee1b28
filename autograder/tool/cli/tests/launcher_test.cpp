// The launcher and its scripts, on a mock machine: apt-get, sudo and id are scripts of our own, and
// the project is a few lines long.
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
using tool::Outcome;
namespace fs = std::filesystem;
namespace {

/// Nothing of the real machine's is on PATH but the few programs that the script needs to run.
class BareMachine : public Workspace {
 public:
  BareMachine() {
    write_script("bin/id", "echo ${MOCK_UID:-0}");
    write_script("bin/sudo", R"(echo sudo >>log; exec "$@")");
    write_script("bin/apt-get", R"(echo "apt-get $*" >>log
      [[ $* == *install* && -z ${MOCK_IDLE:-} ]] || exit 0
      sleep 0.2; mkdir -p usr/include/thrust; : >usr/include/thrust/version.h; : >bin/gdb
      chmod +x bin/gdb)");
    for (const char* name : {"bash", "env", "flock", "mkdir", "chmod", "sleep"}) {
      fs::create_symlink(tool::find_program(name).value(), path("bin") / name);
    }
    write("log", "");
    environment["CMAKE_PREFIX_PATH"] = std::nullopt;
    environment["GPULAB_SYSTEM_PREFIXES"] = path("usr");
    environment["SCRIPT"] = tool::source_root() / "cmake/install-packages.sh";
  }

  static std::string command(const std::string& groups) {
    return R"(PATH="$PWD/bin" "$SCRIPT" )" + groups;
  }
  Outcome install(const std::string& groups) const { return shell(command(groups)); }
};

TEST_CASE("only what is missing is installed, and only once") {
  const BareMachine machine;
  machine.write_script("bin/gdb", "");
  const Outcome outcome = machine.install("gdb thrust");
  CHECK(outcome.code == 0);
  CHECK_HAS(outcome.output, "will be installed: libthrust-dev\n");
  const std::string log = machine.read("log");
  CHECK_HAS(log, " update\n");
  CHECK_HAS(log, " install -y --no-install-recommends libthrust-dev\n");
  CHECK_LACKS(log, "sudo");
  CHECK(machine.install("gdb thrust").output.empty());
  CHECK(machine.read("log") == log);
}

TEST_CASE("a package that apt does not know is not needed if another brings its files") {
  const BareMachine machine;
  machine.write_script("bin/apt-cache", "[[ $2 == gdb ]] || exit 100");
  CHECK_HAS(machine.install("thrust").output, "apt knows no package called libthrust-dev");
  CHECK(machine.install("gdb thrust").code == 0);
  CHECK_HAS(machine.read("log"), " --no-install-recommends gdb\n");
}

TEST_CASE("two commands at once install once") {
  const BareMachine machine;
  const std::string command = BareMachine::command("thrust");
  CHECK(machine.shell(command + " & " + command + " && wait $!").code == 0);
  CHECK(tool::split_lines(machine.read("log")).size() == 2);
}

TEST_CASE("what lies under CMAKE_PREFIX_PATH counts as installed") {
  BareMachine machine;
  machine.write("my prefix/include/thrust/version.h", "");
  machine.environment["CMAKE_PREFIX_PATH"] = "/nowhere:" + machine.path("my prefix").string();
  CHECK(machine.install("thrust").code == 0);
  CHECK(machine.read("log").empty());
}

TEST_CASE("an ordinary user installs through sudo") {
  BareMachine machine;
  machine.environment["MOCK_UID"] = "1000";
  CHECK(machine.install("gdb").code == 0);
  CHECK_HAS(machine.read("log"), "sudo\napt-get ");
}

TEST_CASE("on a terminal it asks first") {
  const BareMachine machine;
  const Outcome refused = machine.on_terminal(BareMachine::command("gdb"), "n");
  CHECK(refused.code == 2);
  CHECK_HAS(refused.output, "[Y/n]");
  CHECK(machine.read("log").empty());
  CHECK(machine.on_terminal(BareMachine::command("gdb"), "y").code == 0);
  CHECK_HAS(machine.read("log"), " gdb\n");
}

TEST_CASE("when it cannot install, it exits 2 with the cause and the command") {
  BareMachine machine;
  std::string cause;
  SUBCASE("no sudo") {
    machine.environment["MOCK_UID"] = "1000";
    fs::remove(machine.path("bin/sudo"));
    cause = "there is no sudo";
  }
  SUBCASE("no apt-get") {
    fs::remove(machine.path("bin/apt-get"));
    cause = "there is no apt-get";
  }
  SUBCASE("apt-get fails") {
    machine.write_script("bin/apt-get", "echo no network; exit 100");
    cause = "no network";
  }
  SUBCASE("apt-get does nothing") {
    machine.environment["MOCK_IDLE"] = "1";
    cause = "still missing";
  }
  const Outcome outcome = machine.install("base");
  CHECK(outcome.code == 2);
  CHECK_HAS(outcome.output, cause);
  CHECK_HAS(outcome.output, "sudo apt-get install g++ cmake ninja-build doctest-dev");
  CHECK_HAS(outcome.output, "Without root, once:  micromamba create -f ");
}

TEST_CASE("with conda's compiler, only its environment counts, and apt is left alone") {
  BareMachine machine;
  machine.environment["CXX"] = std::nullopt;
  machine.write_script("bin/g++", "");
  machine.write("conda-meta/history", "");
  for (const char* header : {"usr/include/png.h", "usr/include/jpeglib.h"})
    machine.write(header, "");
  CHECK(machine.install("image").code == 2);
  CHECK_HAS(machine.install("verilog").output, "conda-forge has no nextpnr-ice40");
  const Outcome tests = machine.install("--available verilog");
  CHECK(tests.code == 0);
  CHECK_HAS(tests.output, "going on without what Debian calls verilator");
  CHECK(machine.install("--available verilog image").code == 2);
  CHECK_HAS(machine.install("opengl").output, "micromamba install -f ");
  for (const char* file : {"include/EGL/eglplatform.h", "include/epoxy/gl.h", "lib/libOpenGL.so.0",
                           "lib/libEGL_mesa.so.0", "lib/libgallium-26.2.3.so"}) {
    machine.write(file, "");
  }
  CHECK(machine.install("opengl").code == 0);
  CHECK(machine.read("log").empty());
}

TEST_CASE("on Ubuntu, the tests go on without the browsers that it has only as snaps") {
  BareMachine machine;
  machine.environment["GPULAB_FIREFOX"] = std::nullopt;
  machine.write("usr/lib/os-release", "ID=ubuntu\nID_LIKE=debian\n");
  const Outcome outcome = machine.install("--available firefox-tests gdb");
  CHECK(outcome.code == 0);
  CHECK_HAS(outcome.output, "going on without firefox-esr\n  Ubuntu's Firefox is a snap.");
  CHECK_HAS(machine.read("log"), "--no-install-recommends gdb\n");
  machine.write("usr/lib/os-release", "ID=debian\n");
  CHECK_HAS(machine.install("--available firefox-tests").output, "will be installed: firefox-esr");
}

TEST_CASE("the launcher builds once, and runs from anywhere with the arguments as given") {
  Workspace workspace;
  workspace.environment["GPULAB_BUILD_DIR"] = std::nullopt;
  workspace.write_script("a clone/cmake/install-packages.sh", "");
  for (const char* script : {"gpulab", "cmake/build-targets.sh", "cmake/choose-copy.sh"}) {
    fs::copy(tool::source_root() / script, workspace.path("a clone") / script);
  }
  workspace.write("a clone/tool.sh", "#!/bin/sh\nprintf '[%s]' \"${PWD##*/}\" \"$@\"; exit 1\n");
  workspace.write("a clone/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(mock NONE)
    add_custom_command(OUTPUT built DEPENDS tool.sh COMMENT "Linking" VERBATIM
                       COMMAND install -D ${PROJECT_SOURCE_DIR}/tool.sh bin/gpulab COMMAND touch built)
    add_custom_target(gpulab DEPENDS built))");

  const Outcome both = workspace.shell(R"("a clone/gpulab" one & "a clone/gpulab" two; wait)");
  CHECK_HAS(both.output, "[my course][one]");
  CHECK_HAS(both.output, "[my course][two]");
  CHECK_HAS(both.output, "building the gpulab tool, 100%");
  CHECK(both.output.find("building") == both.output.rfind("building"));

  const Outcome linked =
      workspace.shell(R"(ln -s "../a clone/gpulab" labs; cd labs; ./gpulab "a b" '')");
  CHECK(linked.output == "[labs][a b][]");
  CHECK(linked.code == 1);

  CHECK_HAS(workspace.shell(R"(mv "a clone" moved; moved/gpulab x)").output, "[my course][x]");
  CHECK_HAS(workspace.shell(R"(GPULAB_BUILD_DIR="own build" moved/gpulab y)").output, "[y]");
  CHECK(fs::exists(workspace.path("own build/bin/gpulab")));

  // A receipt counts only for files that are two seconds older than the build.
  REQUIRE(workspace.shell("sleep 3; moved/gpulab").output == "[my course]");
  const Outcome locked = workspace.shell("flock moved/build/.lock timeout 60 moved/gpulab z");
  CHECK(locked.output == "[my course][z]");
  CHECK_HAS(workspace.shell("rm moved/build/bin/gpulab moved/build/built; moved/gpulab x").output,
            "[x]");
  CHECK_HAS(workspace.shell("sed -i s/%s/=%s/ moved/tool.sh; moved/gpulab x").output, "[=x]");

  const Outcome broken = workspace.shell("rm moved/tool.sh; moved/gpulab");
  CHECK(broken.code == 2);
  CHECK_HAS(broken.output, "could not build the gpulab tool");
}

}  // namespace
}  // namespace gpulab::cli
