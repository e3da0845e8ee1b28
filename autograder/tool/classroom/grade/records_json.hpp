// The JSON of what a results folder keeps for itself. Folders in use hold it, so a key must stay as
// it is, and a new one must be optional.
#pragma once

#include <nlohmann/json.hpp>

#include "classroom/grade/class_state.hpp"
#include "classroom/questions/question.hpp"

namespace gpulab::classroom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Student, id, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskGrade, task, score, max_score, verdict, example,
                                   missed_budgets, findings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grade, student, status, max_score, tasks, notes, fault)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Question, kind, setting, text, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskQuestions, file, code, questions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QuestionSheet, tasks, fault)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskFile, path, copy, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Submission, student, late, files, obstacle, notes,
                                                written, time, upload, authors, partner_of,
                                                by_itself, order, uploaded, other_lab, tops,
                                                has_misnamed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Person, student, ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arrival, seconds, marked_late, on_canvas)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Kept, tasks, work, arrival, unwritten)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Member, student, people, work, exported, replaced,
                                                time, arrival, upload, partner_of, written, kept,
                                                digests, uploaded, order, source, uploads_seen,
                                                tops, rules, lost, accepted, file_doubt,
                                                doubtful_tasks, team, draft, extensions, outdated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ClassState, platform, members, former, strays,
                                                partner_conflicts, unknown_partners, published,
                                                unfinished, ever_published, given_for, options,
                                                mapped, unfinished_source)

}  // namespace gpulab::classroom
