// Times, lateness, partners and marks, without grading anything.
#include <bit>
#include <random>

#include "classroom/grade/intake.hpp"
#include "classroom/grade/partners.hpp"
#include "classroom/import/entries.hpp"
#include "classroom/marks/final_mark.hpp"
#include "classroom/marks/gradebook.hpp"
#include "classroom/output/bundles.hpp"
#include "cli/tests/workspace.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

const TimeHabits new_york{"America/New_York"};

template <typename Action>
std::string text_or_error(Action action) {
  try {
    return action();
  } catch (const std::exception& error) {
    return error.what();
  }
}

std::string in_utc(const std::string& text, const TimeHabits& habits = new_york) {
  return text_or_error([&] {
    cli::Args readings;
    for (const Moment moment : read_time(text, habits).moments)
      readings.push_back(time_text(moment, "UTC").substr(0, 16));
    return join(readings);
  });
}

TEST_CASE("times are read as platforms and spreadsheets write them, and never guessed") {
  for (const char* text :
       {"2025-03-14 21:05", "2025-03-15T01:05:09Z", "2025-03-14 18:05:00.000000000 -07:00",
        "2025-03-15 06:35 +0530", "Friday, 14 March 2025, 9:05 PM", "Mar 14, 2025 at 9:05\u202Fpm",
        "3/14/2025 21:05", "14/03/2025 21:05", "14.03.2025 21:05",
        "2025-03-15 02:05 Europe/Berlin"}) {
    CHECK_MESSAGE(in_utc(text) == "2025-03-15 01:05", std::string(text));
  }
  CHECK(in_utc("2025-01-02 12:05 AM") == "2025-01-02 05:05");
  CHECK(in_utc("2025-11-02 01:30") == "2025-11-02 05:30, 2025-11-02 06:30");
  CHECK(in_utc("03/04/25 10:00", {"UTC", "dmy"}) == "2025-04-03 10:00");
  CHECK_HAS(in_utc("03/04/2025 10:00"), "can be read in two ways");
  CHECK_HAS(in_utc("2025-03-09 02:30"), "skipped");
  CHECK_HAS(in_utc("2025-02-29 10:00"), "no such day");
  CHECK_HAS(in_utc("2025-03-14"), "not a date with a time");
  CHECK_HAS(in_utc("2025-03-14 10:00 CST"), "no time zone `CST`");
  CHECK_HAS(in_utc("2025-03-14 10:00", {}), "Set `time_zone`");
}

TEST_CASE("the labs that are dropped are those whose loss helps most") {
  // Without the lowest, (90 + 10 * 50) / 11 = 53.6; without the heavy one, (90 + 40) / 2.
  const FinalMark mark = final_mark({{0.9, 1}, {0.4, 1}, {0.5, 10}}, 1);
  CHECK(*mark.percent == doctest::Approx(65));
  CHECK(mark.dropped == std::vector{false, false, true});
  CHECK_FALSE(final_mark({{0.5, 1, true}}, 1).percent);

  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<LabShare> labs(6);
    for (LabShare& lab : labs)
      lab = {random() % 11 / 10.0, 1.0 + random() % 9, random() % 5 == 0, random() % 5 != 0};
    const int drops = trial % 7;
    double best = -1;
    for (unsigned gone = 0; gone < 64; ++gone) {
      double sum = 0, weights = 0;
      bool allowed = std::popcount(gone) <= drops;
      for (unsigned i = 0; i < 6; ++i) {
        const bool is_gone = (gone >> i & 1) != 0;
        allowed &= !is_gone || labs[i].droppable;
        if (is_gone || labs[i].excused) continue;
        sum += labs[i].weight * labs[i].share;
        weights += labs[i].weight;
      }
      if (allowed && weights > 0) best = std::max(best, 100 * sum / weights);
    }
    CHECK(final_mark(labs, drops).percent.value_or(-1) == doctest::Approx(best));
  }
  CHECK(points_text(1.005) == "1.01");
  CHECK(rounded(89.49999, 0) == 89);
}

Submission work_by(const std::string& id, const std::string& text, const cli::Args& authors = {}) {
  Submission work{.student = {id}, .authors = authors};
  if (!text.empty()) work.files["twice"].digest = text;
  return work;
}

TEST_CASE("naming a partner gives them work only if they have none, and only beyond doubt") {
  std::vector<Submission> all = {work_by("a", "1", {"A", "b", "c", "d"}),
                                 work_by("c", "own"),
                                 work_by("d", ""),
                                 work_by("e", "2", {"e", "f"}),
                                 work_by("g", "3", {"g", "f", "old"}),
                                 work_by("h", "4", {"x", "y"}),
                                 work_by("i", "5", {"i", "j", "k", "l", "m"})};
  const PartnerReport report = add_partners(
      all, {Platform::folders, nullptr, 4, [](auto& id, auto&) { return id == "old"; }});
  std::string text;
  for (const Submission& each : all) {
    text += each.student.id + "=" +
            (each.obstacle == Obstacle::ambiguous ? "?" : each.files.at("twice").digest) + " ";
  }
  CHECK(text == "a=1 b=1 c=own d=1 e=2 f=? g=3 h=4 i=5 ");
  CHECK(report.conflicts.size() == 4);
  CHECK_HAS(join(report.unknown), "h names x, y");
}

TEST_CASE("no work is shared unless the course allows partners") {
  std::vector<Submission> all = {work_by("a", "1", {"a", "b"})};
  PartnerRules rules{Platform::folders, nullptr, {}, [](auto&, auto&) { return false; }};
  CHECK_HAS(join(add_partners(all, rules).unknown), "b is named by a. Set `max_authors`");
  rules.max_authors = 1;
  CHECK(add_partners(all, rules).unknown.empty());
  CHECK(all.size() == 1);
}

/// One student, `007`, whose tasks earned 60 and 20 of the fixture lab's 100 points.
struct Desk : cli::Workspace {
  Course course{path("")};
  Lab lab = course.find_lab("90");
  ClassState state{.members = {{.student = {"007"}, .work = "w"}}};
  Member& member = state.members[0];

  std::string settle(const std::string& late, const std::string& due = "'2025-11-01 23:59'") {
    write("course.toml", "time_zone = 'America/New_York'\n[[lab]]\nname = 90\ndue = " + due +
                             "\nlate = { " + late + " }\n");
    return text_or_error([&] {
      const LabPolicy policy = load_policy(path("course.toml"), course, lab);
      const Grade verdict{
          member.student, Status::graded, 100, {{"twice", 60, 60}, {"negate", 20, 40}}};
      const Grade grade = ScoreAdjustments(lab, policy, path(""), nullptr)
                              .settle(state, {verdict}, state)
                              .grades.at(0);
      return grade.score() ? points_text(*grade.score()) : status_text(grade.status);
    });
  }

  std::string at(const std::string& time, const std::string& late = "percent_per_day = 10") {
    member.time = time;
    return settle(late);
  }

  std::string marked(const std::string& rows) {
    write("marks.csv", "student,item,points,reason\n" + rows);
    return at("2025-11-02 09:00");
  }
};

TEST_CASE_FIXTURE(Desk, "late policies, over the night on which the clocks go back") {
  CHECK(at("2025-11-01 23:59:59") == "80");
  CHECK(at("2025-11-02 00:00") == "72");
  CHECK(at("2025-11-02 23:59") == "72");  // 25 hours, and one day.
  CHECK(at("2025-11-03 00:00") == "64");
  CHECK(at("2026-01-01 00:00") == "0");
  CHECK(at("2025-11-02 00:10", "percent_per_day = 10, grace_minutes = 15") == "80");
  CHECK(at("2025-11-03 00:00", "percent_per_day = 10, of = 'maximum'") == "60");
  CHECK(at("2025-11-09 00:00", "percent_per_day = 10, max_percent = 25") == "60");
  CHECK(at("2025-11-03 12:00", "cutoff_days = 2") == "80");
  CHECK(at("2025-11-04 00:00", "cutoff_days = 2") == "0");
  CHECK(at("2025-11-02 02:30", "percent_per_hour = 5") == "64");  // Into the fourth hour.
  CHECK(at("2025-11-02 01:30") == "72");
  CHECK(at("2025-11-02 01:30", "percent_per_hour = 5") == "awaiting-time");
  CHECK(at("Sonntag, 2. Dezember 2025, 09:00") == "awaiting-time");
  member.arrival.on_canvas = true;
  CHECK(at("") == "awaiting-time");
  CHECK(at("", "percent_per_day = 10, trust_canvas = true") == "80");

  member.time = "2025-11-02 00:00";
  CHECK(settle("cutoff_days = 0", "2025-11-02T04:00:00Z") == "80");
  CHECK_HAS(settle("cutoff_days = 0", "'2025-11-02 01:30'"), "course.toml:4: the clocks show");
  CHECK_HAS(settle("cutoff_days = 0", "2025-03-09T02:30:00"), "skipped");
  CHECK_HAS(settle(""), "set the late penalty");
}

TEST_CASE_FIXTURE(Desk, "an override whose cells are under the wrong titles is refused") {
  const std::string header = "student,name,item,out_of,points,reason\n";
  write("marks.csv", header + "007,late,0,Ill\n");
  CHECK_HAS(at("2025-11-02 09:00"), "row 2: `late` is under `name`");
  write("marks.csv", header + "007,,late,,0,Ill\n");
  CHECK(at("2025-11-02 09:00") == "80");
}

TEST_CASE_FIXTURE(Desk, "stray quotation marks never make one row of several") {
  const std::string rest = "008,total,85,Medical note\n";
  CHECK_HAS(marked("007,negate,10,\"Coalesced\" is not it\n" + rest +
                   "009,total,70,\"Late, but agreed\"\n"),
            "marks.csv, row 2: a cell starts with a quotation mark");
  CHECK_HAS(marked("007,late,0,Ill\n007,negate,10,\"Close\n" + rest),
            "marks.csv, row 3: a quotation mark is never closed");
  CHECK_HAS(marked("007,negate,10,\"Close\n" + rest + "009,total,70,A disk of 5\"\n"),
            "marks.csv, row 2: its `reason` runs on");
  CHECK(marked("007,late,0,\"Ill, with a \"\"note\"\".\nSo, no penalty, this once.\"\n") == "80");
  CHECK(marked("=\"007\",late,0,A disk of 5\" was \"lost\"\n") == "80");
}

TEST_CASE_FIXTURE(Desk, "a mark whose id and name are two students' is refused") {
  const Member ann{.student = {"1", "Ann"}}, bo{.student = {"2", "Bo"}};
  const LabPolicy policy;
  const auto place = [&](const std::string& name) {
    return text_or_error([&] {
      const Mark mark{"row 2", "1", Mark::Kind::total, "total", 5, "Ill", name};
      return join(
          place_entries({lab, policy, nullptr, {mark}, {}}, {ann, bo}, {}, Platform::folders)
              .unplaced_marks);
    });
  };
  CHECK_HAS(place("bo"), "`1` is the id of Ann (1), but the name is bo");
  CHECK(place("Annie").empty());
}

TEST_CASE_FIXTURE(Desk, "overrides come before or after lateness, as their kind says") {
  CHECK(marked("7,negate,40,Right after all\n") == "90");
  CHECK(marked("007,late,0,Ill\n") == "80");
  CHECK(marked("007,Extra,+2.5,Found a fault\n007,twice,,\n") == "74.5");
  CHECK(marked("007,extra,-100,Copied\n") == "0");
  CHECK(marked("007,total,99,Agreed\n007,extra,1,Unused\n") == "99");
  CHECK_HAS(marked("007,negate,41,Slip\n"), "row 2: `negate` takes from 0 to 40");
  CHECK_HAS(marked("007,negat,1,Slip\n"), "Did you mean `negate`?");
  CHECK_HAS(marked("007,negate,1,\n"), "give a `reason`");
  CHECK_HAS(marked("007,negate,1/2,Slip\n"), "not a number");
  CHECK_HAS(marked("007,negate,1,One\n7,negate,2,Two\n"), "already has points for `negate`");
}

TEST_CASE_FIXTURE(Desk, "a voided budget leaves the task its points and its other budgets") {
  write("course.toml",
        "[[lab]]\nname = 90\n[[lab.void]]\ntask = 'twice'\nbudget = 'sectors per load'\nreason = "
        "'Too tight.'\n");
  const Task twice =
      without_voided_budgets(lab, load_policy(path("course.toml"), course, lab)).task("twice");
  CHECK(twice.points == 60);
  CHECK(twice.budget_names() == cli::Args{"the busiest thread's share"});
}

TEST_CASE_FIXTURE(Desk, "a kept mark has today's weights, and the lateness of its own work") {
  member.kept = {{{{"twice", 6, 6}, {"negate", 4, 4}}, "w", {}}};
  CHECK(at("2025-11-02 09:00") == "90");
  member.kept = {{{{"twice", 60, 60}, {"negate", 15, 40}}, "earlier work", {{0}}}};
  CHECK(at("2025-11-02 09:00") == "75");
}

TEST_CASE_FIXTURE(Desk,
                  "Moodle: the worksheet gives the time, and ids that outlast the assignment") {
  write("sheet.csv",
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (submission)\n"
        "Participant 21,Al_an Li,al@example.org,,100,\"Sunday, 2 November 2025, 9:00 AM\"\n");
  write("other.csv",
        "Identifier,Full name,Email address,Grade\nParticipant 21,Bo,bo@example.org,\n"
        "Participant 35,Alan Li,AL@example.org,\n");
  const Gradebook sheet(path("sheet.csv"), "");
  const ResultsFolder results(path("out"), lab);
  const Intake intake =
      take_class({Platform::moodle, {work_by("21", "1")}}, {{}, results, {}, &sheet, nullptr});
  member = intake.state.members.at(0);
  CHECK(settle("percent_per_day = 10") == "72");
  CHECK(rows_of(member, Roster::read(path("other.csv")), Platform::moodle) == Rows{1});
}

TEST_CASE_FIXTURE(Desk, "feedback is named as each platform takes it back") {
  const auto name_for = [&](Platform platform, const std::string& upload) {
    write("7/feedback.html", "page");
    const Member owner{.student = {"7", "Zoë_Li"}, .upload = upload};
    write_feedback_zip(path(""), platform, {{owner}, {{owner.student}}});
    std::string names;
    for_each_entry(path("feedback.zip"), [&](const Entry& entry) { names += entry.path; });
    return names;
  };
  CHECK(name_for(Platform::canvas, "li_LATE_7_90_twice.cu") == "li_LATE_7_90_feedback.html");
  CHECK(name_for(Platform::canvas, "team_2_7_90_twice.cu") == "team2_7_90_feedback.html");
  CHECK(name_for(Platform::moodle, "Li_7_assignsubmission_file/") ==
        "ZoëLi_7_assignsubmission_file_feedback.html");
  CHECK(name_for(Platform::brightspace, "7-3 - Li - Oct 1, 2024 105 AM/") ==
        "7-3 - Li - Oct 1, 2024 105 AM/feedback.html");
  CHECK(name_for(Platform::brightspace, "7-3 - Li - Oct 1, 2024 105 AM - a.cu") ==
        "7-3 - Li - Oct 1, 2024 105 AM - feedback.html");
  CHECK(name_for(Platform::blackboard, "") == "7/feedback.html");
}

}  // namespace
}  // namespace gpulab::classroom
