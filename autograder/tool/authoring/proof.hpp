// Shows that a lab gives full marks to right answers, and to nothing else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/course.hpp"
#include "grading/lab.hpp"

namespace gpulab::tool {

inline constexpr int points_per_lab = 100;

struct Claim {
  std::string text;
  std::optional<std::string> problem = {};  ///< Set if the claim is false.
};

/// Points, files, links to the lecture, and skeletons that match their solutions.
std::vector<Claim> prove_files(const Course& course, const Lab& lab);

/// The verdicts on skeletons, solutions, alternatives and mistakes.
std::vector<Claim> prove_verdicts(const Course& course, const Lab& lab, std::uint32_t seed);

/// That nvcc compiles the skeletons, solutions and alternatives, and links them to the tests.
std::vector<Claim> prove_nvcc(const Course& course, const Lab& lab);

/// The anchors that a Markdown page's headings and <a id="..."> tags give it.
std::vector<std::string> markdown_anchors(const std::string& page);

/// Why a task's skeleton seems to hold part of the answer: one of its mistakes lies in a function
/// that students are given. Throws an Error if the lab's mistakes.toml is faulty.
std::optional<std::string> answer_in_skeleton(const Course& course, const Lab& lab,
                                              const Task& task);

}  // namespace gpulab::tool
