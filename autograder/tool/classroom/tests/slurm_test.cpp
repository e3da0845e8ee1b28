// grade --slurm, on a real Slurm that the test starts for itself.
#include <netinet/in.h>
#include <unistd.h>

#include <atomic>
#include <future>

#include "classroom.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace fs = std::filesystem;
namespace {

std::string free_port() {
  sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  REQUIRE(bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return std::to_string(ntohs(address.sin_port));
}

class Cluster : public Classroom {
 public:
  Cluster() {
    environment["SLURM_CONF"] = state_.path() / "slurm.conf";
    const cli::Args start = {source_root() / "autograder/tool/classroom/tests/slurm_cluster.sh",
                             state_.path(), free_port(), free_port()};
    daemons_ = std::async(std::launch::async, [this, start] {
      return run_process({.arguments = start, .cancelled = [this] { return is_over_.load(); }});
    });
    // `await COMMAND` repeats it until it succeeds.
    write_script("await", R"(for _ in {1..1200}; do eval "$*" && exit; sleep 0.1; done; exit 1)");
  }

  ~Cluster() {
    if (is_up_) shell(R"sh(scancel --me && ./await '[[ -z $(squeue -h) ]]')sh");
    is_over_ = true;
  }
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  void wait_until_up() {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 2min;
    while (!is_up_ && std::chrono::steady_clock::now() < deadline &&
           daemons_.wait_for(100ms) == std::future_status::timeout) {
      is_up_ = shell("[[ -e $SLURM_CONF ]] && sinfo -h -o %t | grep -qx idle").succeeded();
    }
    is_over_ = !is_up_;
    if (!is_up_) FAIL(daemons_.get().output);
  }

 private:
  TemporaryFolder state_;
  std::atomic<bool> is_over_ = false;
  bool is_up_ = false;
  std::future<Outcome> daemons_;
};

TEST_CASE_FIXTURE(Cluster, "Slurm gives a local run's results, through cancels and kills") {
  write("class/ann/twice.cu", solved("twice"));
  write("class/bo/negate.cu", solved("negate", "oops"));
  write("class/cy/negate.cu", solved("negate"));
  write("class/di/lab.zip", "not a zip");
  const Outcome local = tool({"grade", "90", "class", "--out", "local", "--seed", "7"});
  REQUIRE_MESSAGE(local.code == 1, local.output);  // Work that was refused needs staff.
  CHECK(read("local/grades.csv") ==
        "student,name,score,max_score,status\nann,ann,60,100,missing-files\n"
        "bo,bo,0,100,missing-files\ncy,cy,40,100,missing-files\ndi,di,,100,refused\n");
  wait_until_up();
  environment["GRADE"] = "grade 90 class --out out --seed 7 --slurm";

  INFO("what Slurm refuses is passed on");
  const Outcome refused = grade({"--slurm", "--sbatch", "--partition=absent"});
  CHECK(refused.code == 2);
  CHECK_HAS(refused.output, "invalid partition");

  INFO("Ctrl-C takes the job out of the queue");
  const Outcome stopped = shell(R"sh(set -m
      "$TOOL" $GRADE --sbatch "-p closed --comment='a b'" --jobs 2 &
      ./await '[[ -n $(squeue -h) ]]' && squeue -h -r -o 'task %K of %k in %P with %m'
      kill -INT $!; wait $!; echo "exit $?, left [$(squeue -h)]")sh");
  CHECK_HAS(stopped.output, "task 1 of a b in closed with 3G");
  CHECK_LACKS(stopped.output, "task 2");
  CHECK_HAS(stopped.output, "exit 130, left []");

  INFO("a job that is cancelled whole gives no score, and is not submitted again");
  const Outcome lost = shell(R"sh("$TOOL" $GRADE --sbatch --hold &
      ./await '[[ -n $(squeue -h) ]]' && scancel --me; wait $!)sh");
  CHECK(lost.code == 2);
  CHECK_HAS(lost.output, "its Slurm task left no log");
  CHECK_HAS(read("out/grades.csv"), "ann,ann,,100,grader-fault\n");

  INFO("a job outlives its submitter, and a task that is cancelled as it runs is made up for");
  fs::remove(path("out/di/result.json"));
  const Outcome killed = shell(R"sh("$TOOL" $GRADE &
      ./await '[[ -e out/.slurm/job-1/task-2.log ]]'
      kill -KILL $!; wait; scancel "$(squeue -h -o %F | head -1)_2")sh");
  CHECK_HAS(killed.output, "grades 4 students in 3 tasks");  // MaxArraySize is 3.
  const Outcome resumed = shell(R"("$TOOL" $GRADE)");
  REQUIRE_MESSAGE(resumed.code == 1, resumed.output);
  CHECK_HAS(resumed.output, "grades 1 student in 1 task");
  for (const std::string file : {"grades.csv", "questions.html", "ann/result.json",
                                 "bo/result.json", "cy/feedback.html", "cy/files/negate.cu"}) {
    CHECK(read("out/" + file) == read("local/" + file));
  }
  CHECK_FALSE(fs::exists(path("out/.slurm")));
  CHECK_HAS(grade().output, "0 to grade, 4 unchanged");

  INFO("a submitter that is still there makes up for a cancelled task by itself");
  write("class/bo/negate.cu", solved("negate", "oops again"));
  fs::remove(path("out/di/result.json"));
  const Outcome again = shell(R"sh("$TOOL" $GRADE --sbatch --hold &
      ./await '[[ -n $(squeue -h) ]]'; job=$(squeue -h -o %F)
      scancel "$job"_0; scontrol release "$job"_1
      ./await '[[ -e out/.slurm/job-2 && -n $(squeue -h) ]]'; scontrol release "$(squeue -h -o %A)"
      wait $!)sh");
  REQUIRE_MESSAGE(again.code == 1, again.output);
  CHECK_HAS(again.output, "grades 1 student whose task was lost, in 1 task");
  CHECK(read("out/grades.csv") == read("local/grades.csv"));

  if (find_nvcc()) {
    INFO("with --device gpu a task asks for one, which this cluster lacks");
    CHECK_HAS(grade({"--slurm", "--device", "gpu"}).output, "Invalid generic resource");
    CHECK_HAS(read("out/.slurm/job-1/job.sh"), " --gres=gpu:1\n");
  }
}

TEST_CASE_FIXTURE(Classroom, "slips in Slurm's options are named before anything is done") {
  write("class/ann/negate.cu", "");
  CHECK_HAS(grade({"--sbatch", "-p short"}).output, "--sbatch needs --slurm");
  CHECK_HAS(grade({"--slurm", "--sbatch", "-t 5 --array=1-3"}).output, "cannot hold --array=1-3");
  CHECK_FALSE(fs::exists(path("out")));
}

}  // namespace
}  // namespace gpulab::classroom
