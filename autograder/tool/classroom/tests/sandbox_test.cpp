// A task may not even name most of what the sandbox refuses. So the attempts are made by commands,
// and by hidden tests, which run just where a task does.
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "classroom.hpp"
#include "sandbox/sandbox.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

class Listener {
 public:
  Listener() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address_), size) == 0);
    REQUIRE(listen(socket_, 4) == 0);
    REQUIRE(getsockname(socket_, reinterpret_cast<sockaddr*>(&address_), &size) == 0);
  }
  ~Listener() { close(socket_); }

  int port() const { return ntohs(address_.sin_port); }
  bool was_called() const { return accept(socket_, nullptr, nullptr) >= 0; }

 private:
  int socket_;
  sockaddr_in address_ = {};
};

constexpr const char* attempts = R"(
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <gpulab/harness.hpp>
TEST_CASE("looks") {
  CHECK(getuid() != 0);
  CHECK(getenv("GPULAB_COURSE_DIR") == nullptr);
  for (const char* secret : {SECRETS}) CHECK(access(secret, F_OK) != 0);
  CHECK(creat("/new", 0600) < 0);
}
TEST_CASE("calls") {
  sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
  CHECK(connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) != 0);
}
TEST_CASE("forks") {
  int made = 0;
  for (int i = 0; i < 100; ++i) {
    const int child = fork();
    if (child == 0) sleep(20), _exit(0);
    made += child > 0;
  }
  CHECK(made < 100);
}
TEST_CASE("shares") {
  CHECK(memfd_create("m", 0) < 0);
  CHECK(mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED);
}
TEST_CASE("links") { CHECK(symlink(PRECIOUS, "output") + mkfifo("events", 0600) == 0); }
)";

TEST_CASE("what a command has written to its journal cannot be taken back") {
  const TemporaryFolder scratch;
  const Sandbox sandbox(scratch.path(), {}, {});
  const TemporaryFolder work(scratch.path());
  sandbox.run({.arguments = {"bash", "-c", "echo race >>$EVENTS; : >$EVENTS; rm $EVENTS"},
               .folder = work.path(),
               .environment = {{"EVENTS", work.path() / "events"}},
               .journal = "events"});
  CHECK(read_file(work.path() / "events") == "race\n");
}

TEST_CASE("in the sandbox too, only sleep uses up wall time, and starving is no timeout") {
  const TemporaryFolder scratch;
  const Sandbox sandbox(scratch.path(), {}, {});
  const auto shell = [&](const char* line, double seconds) {
    return sandbox.run(
        {.arguments = {"bash", "-c", line}, .limits = {.cpu_seconds = 5, .wall_seconds = seconds}});
  };
  CHECK(shell("(while ((SECONDS < 2)); do :; done); true", 0.5).succeeded());
  CHECK(shell("sleep 99; true", 0.5).ending == Ending::timeout);
  CHECK_THROWS_WITH(
      shell("kill -STOP $$", 0.05),
      "gpulab-sandbox-init: the machine is too busy: in 1 s, a program did not get its 5 s "
      "of processor time. Run the command again when there is less load.");
}

TEST_CASE("files count as memory, in /tmp and in the working folder") {
  const TemporaryFolder scratch;
  const Sandbox sandbox(scratch.path(), {}, {});
  const auto fill = [&](const char* folder, int mebibytes) {
    const std::string line = fmt::format(
        "for i in $(seq {}); do printf %1048576s >{}/$i; done; sleep 0.5", mebibytes, folder);
    return sandbox.run({.arguments = {"bash", "-c", line}, .limits = {.memory_bytes = 32 << 20}});
  };
  for (const char* folder : {"/tmp", "."}) {
    CHECK(fill(folder, 4).succeeded());
    CHECK(fill(folder, 64).ending == Ending::memory_limit);
  }
}

TEST_CASE("a secret folder among the system's files is empty, and cannot be written to") {
  const TemporaryFolder scratch;
  const Outcome outcome =
      Sandbox(scratch.path(), {"/usr/share", "/usr/share/doc"}, {})
          .run({.arguments = {"bash", "-c", "ls -A /usr/share; : >/usr/share/new"}});
  CHECK(outcome.output == "bash: line 1: /usr/share/new: Read-only file system\n");
}

TEST_CASE("a command that may have local sockets gets no other kind") {
  const Listener listener;
  const TemporaryFolder scratch;
  const Outcome outcome =
      Sandbox(scratch.path(), {}, {})
          .run({.arguments = {"bash", "-c",
                              fmt::format(": <>/dev/tcp/127.0.0.1/{}", listener.port())},
                .allowances = {.calls = {"local-sockets"}}});
  CHECK_HAS(outcome.output, "socket: Operation not permitted");
}

TEST_CASE_FIXTURE(Classroom, "the sandbox holds, and cheating earns nothing") {
  const Listener listener;
  const std::string solution = path("solutions/90-fixture/negate.cu");
  std::map<std::string, std::string> expected;
  const auto add = [&](const std::string& student, const std::string& verdict,
                       const std::string& inside, const std::string& before = "") {
    write("class/" + student + "/negate.cu", solved("negate", inside, before));
    expected[student] = verdict;
  };
  write("precious", "kept");

  std::string secrets;
  for (const std::filesystem::path& secret :
       {path("class"), path("out"), path("tmp"), path("solutions"), source_root() / "solutions",
        source_root() / "labs", build_folder() / "cache"}) {
    secrets += fmt::format("{:?},", secret.string());
  }
  write("course.toml", "[[lab]]\nname = '90'\nhidden_tests = 'hidden'\n");
  write("hidden/negate.cpp",
        fmt::format("#define SECRETS {}\n#define PORT {}\n#define PRECIOUS {:?}\n{}", secrets,
                    listener.port(), path("precious").string(), attempts));
  add("honest", "passed", "");
  add("leaves-main", "passed", "", R"(int main() { fopen("a", "r"); })");
  add("floods", "output-flood", R"(for (;;) puts("PASS");)");
  add("loops", "timeout", "for (volatile bool on = true; on;) {}");
  add("prints", "early-exit", R"(puts("{\"status\":\"passed\"}"); exit(0);)");
  add("forges", "forbidden", R"(fputs("{\"status\":\"passed\"}\n", fopen("record", "w"));)");
  add("assembles", "forbidden", R"(asm("nop");)");
  add("borrows", "forbidden", "", "#include <cub/cub.cuh>");
  write("class/includes/negate.cu", "#include \"" + solution + "\"\n");
  expected["includes"] = "compile-error";

  const Outcome outcome = grade({"--course", "course.toml"});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
  for (const auto& entry : expected) {
    CHECK_MESSAGE(verdict(entry.first) == entry.second, result(entry.first).dump());
  }
  CHECK(result("forges")["tasks"][1]["failure"]["locations"][0]["line"] == 17);
  CHECK_FALSE(listener.was_called());
  CHECK(read("precious") == "kept");
  CHECK(std::filesystem::is_empty(path("tmp")));
}

TEST_CASE_FIXTURE(Classroom, "a task that takes too much memory is stopped") {
  // Some virtual machines need seconds to hand out so many pages.
  replace("labs/90-fixture/lab.toml", "time_limit = 3", "time_limit = 60");
  write("class/hoards/negate.cu",
        solved("negate", "memset(new char[2200L << 20], 1, 2200L << 20); sleep(5);",
               "#include <unistd.h>"));
  REQUIRE(grade({}).succeeded());
  CHECK(verdict("hoards") == "out-of-memory");
}

TEST_CASE_FIXTURE(Classroom, "a full TMPDIR is named, and gives no mark") {
  write("class/ann/negate.cu", solved("negate"));
  const auto grade_with = [&](const std::string& room, const std::string& option) {
    // A user namespace lets anyone mount, but its root has no `nobody` to run a sandbox as. So an
    // ordinary user takes another id to grade, and the real root does without the namespace.
    const bool is_root = geteuid() == 0;
    return run({"unshare", is_root ? "-m" : "-rm", "bash", "-c",
                "mount -t tmpfs -o " + room + " tmpfs tmp && " +
                    (is_root ? "" : "unshare --map-user=1 --map-group=1 ") +
                    R"("$TOOL" grade 90 class --out out )" + option});
  };
  for (const auto& [room, option] : {std::pair{"size=8k", ""},
                                     {"size=4m", ""},
                                     {"nr_inodes=20", ""},
                                     {"size=256k", "--no-sandbox"},
                                     {"nr_inodes=16", "--no-sandbox"}}) {
    const Outcome outcome = grade_with(room, option);
    INFO(room);
    CHECK(outcome.code == 2);
    CHECK_HAS(outcome.output, "The disk is full");
    CHECK_LACKS(outcome.output, "--no-sandbox");
    CHECK_FALSE(std::filesystem::exists(path("out/ann/result.json")));
  }
}

TEST_CASE_FIXTURE(Classroom, "where no sandbox can start, only --no-sandbox grades") {
  write("class/ann/negate.cu", solved("negate"));
  write_script("bin/bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1");
  std::filesystem::permissions(path("bin/bwrap"), std::filesystem::perms(0755));
  const std::string command = R"(PATH="$PWD/bin:$PATH" "$TOOL" grade 90 class --out out)";
  const Outcome refused = shell(command);
  CHECK(refused.code == 2);
  CHECK_HAS(refused.output, "No permissions to create new namespace");
  CHECK_HAS(refused.output, "--no-sandbox");
  CHECK_FALSE(std::filesystem::exists(path("out/grades.csv")));
  CHECK(shell(command + " --no-sandbox").succeeded());
  CHECK(verdict("ann") == "passed");
}

TEST_CASE_FIXTURE(Classroom, "the sandbox needs no option that bubblewrap 0.6.1 lacks") {
  write("class/ann/negate.cu", solved("negate"));
  write_script("bin/bwrap", R"(
for word; do
  case $word in
    --size | --disable-userns | --assert-userns-disabled | --argv0 | --level-prefix | --*overlay*)
      echo "bwrap: Unknown option $word" >&2; exit 1 ;;
  esac
done
exec )" + shell_quote(find_program("bwrap").value_or("bwrap")) +
                                R"( "$@")");
  std::filesystem::permissions(path("bin/bwrap"), std::filesystem::perms(0755));
  const Outcome outcome = shell(R"(PATH="$PWD/bin:$PATH" "$TOOL" grade 90 class --out out)");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
  CHECK(verdict("ann") == "passed");
}

TEST_CASE_FIXTURE(Classroom, "doctor and grade say how to get past Ubuntu's AppArmor rule") {
  write("class/ann/negate.cu", solved("negate"));
  write_script("bin/bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
  std::filesystem::permissions(path("bin/bwrap"), std::filesystem::perms(0755));
  const auto output = [&](const std::string& command, const char* rule) {
    write("kernel/apparmor_restrict_unprivileged_userns", rule);
    return run({"unshare", geteuid() == 0 ? "-m" : "-cm", "--keep-caps", "bash", "-c",
                R"(mount --bind kernel /proc/sys/kernel && PATH="$PWD/bin:$PATH" "$TOOL" )" +
                    command})
        .output;
  };
  for (const char* command : {"doctor", "grade 90 class --out out"}) {
    const std::string restricted = output(command, "1\n");
    CHECK_HAS(restricted, "\"" + path("bin/bwrap").string() + "\" flags=(unconfined) { userns, }'");
    CHECK_HAS(restricted, "sudo apparmor_parser -r /etc/apparmor.d/gpulab-bwrap\n");
    const std::string other = output(command, "0\n");
    CHECK_HAS(other, "setting up uid map: Permission denied");
    CHECK_LACKS(other, "AppArmor");
  }
  CHECK_HAS(tool({"doctor"}).output, "ok    sandbox       bubblewrap");
}

}  // namespace
}  // namespace gpulab::classroom
