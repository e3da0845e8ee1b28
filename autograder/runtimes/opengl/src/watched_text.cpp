#include "watched_text.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <vector>

#include "gpulab/shader_text.hpp"
#include "variables.hpp"

namespace harness::opengl {
namespace {

// Once one invocation has been stopped, those after it run no loops, so the test ends at once.
// Mesa 22's llvmpipe has a limit too, of 65,535 rounds for each group of invocations that run in
// step, which uneven nested loops can reach before ours. After that it silently ends every loop in
// its first round, which the loop in gpulab_finish() notices.
constexpr const char* declarations = R"(
layout(std430, binding = GPULAB_BINDING) coherent buffer GpulabCounts {
  uint two, invocations, iterations, reads, busiest_iterations, busiest_reads;
  uint stopped_shader, stopped_line, outside_shader, outside_line, most_rounds[GPULAB_SLOTS];
} gpulab_counts;
uint gpulab_iterations = 0u, gpulab_reads = 0u, gpulab_limit = 0u;
uint gpulab_longest = 0u, gpulab_line = 0u, gpulab_outside_line = 0u;
bool gpulab_round(bool goes_on, inout uint streak, inout uint rounds, uint line) {
  if (!goes_on || gpulab_iterations >= gpulab_limit) { streak = 0u; return false; }
  ++gpulab_iterations;
  ++rounds;
  if (++streak > gpulab_longest) { gpulab_longest = streak; gpulab_line = line; }
  return true;
}
uint gpulab_most(uint slot, uint rounds) {
  if (rounds > gpulab_counts.most_rounds[slot]) atomicMax(gpulab_counts.most_rounds[slot], rounds);
  return gpulab_counts.most_rounds[slot];
}
void gpulab_finish() {
  uint in_step = gpulab_iterations > 0u ? GPULAB_ROUNDS_IN_STEP : 0u;
  uint rounds = 0u;
  while (rounds < gpulab_counts.two) rounds += rounds / 7u + 1u;
  if (gpulab_limit > 0u && (in_step >= gpulab_limit || rounds < 2u)) {
    gpulab_counts.stopped_shader = GPULAB_NAME;
    gpulab_counts.stopped_line = gpulab_line;
  }
  if (gpulab_outside_line > 0u) {
    gpulab_counts.outside_shader = GPULAB_NAME;
    gpulab_counts.outside_line = gpulab_outside_line;
  }
  if (GPULAB_COUNTED) atomicAdd(gpulab_counts.invocations, 1u);
  if (gpulab_iterations > 0u) {
    atomicAdd(gpulab_counts.iterations, gpulab_iterations);
    atomicMax(gpulab_counts.busiest_iterations, gpulab_iterations);
  }
  if (gpulab_reads > 0u) {
    atomicAdd(gpulab_counts.reads, gpulab_reads);
    atomicMax(gpulab_counts.busiest_reads, gpulab_reads);
  }
}
)";

// llvmpipe gives 0 for a texel outside the texture, and a GPU may give anything. Each @ stands for
// the letter that starts a type of floats (none), ints or unsigned ints.
constexpr const char* checked_fetches = R"(
@vec4 gpulab_texelFetch(@sampler2D s, ivec2 p, int level, uint line) {
  bool is_inside = all(lessThan(uvec2(p), uvec2(textureSize(s, level))));
  if (!is_inside) gpulab_outside_line = line;
  @vec4 texel = texelFetch(s, p, level);
  return is_inside ? texel : @vec4(7777);
}
@vec4 gpulab_texelFetchOffset(@sampler2D s, ivec2 p, int level, ivec2 offset, uint line) {
  return gpulab_texelFetch(s, p + offset, level, line);
}
)";

constexpr const char* new_main = R"(
void main() {
  if (gpulab_counts.stopped_shader == 0u) gpulab_limit = GPULAB_LIMIT;
  GPULAB_SPOIL_OUTPUTS
  gpulab_main();
  gpulab_finish();
}
)";

constexpr std::size_t none = std::string::npos;

bool reads_texture(const std::string& function) {
  static const std::vector<std::string> readers = {
      "texture",         "textureLod", "textureGrad",   "textureProj", "textureProjLod",
      "textureProjGrad", "texelFetch", "textureGather", "imageLoad"};
  return std::any_of(readers.begin(), readers.end(), [&](const std::string& reader) {
    return function == reader || function == reader + "Offset" || function == reader + "Offsets";
  });
}

class Rewriter {
 public:
  explicit Rewriter(const std::string& text) : text_(gpulab::gl::blank_comments(text)) {}

  std::optional<std::string> rewrite(const WatchedShader& shader) {
    const std::size_t version = text_.find("version");
    const std::size_t code = start_of_code();
    if (version > code || code == none) return std::nullopt;
    for (std::size_t at = version; at < text_.size(); ++at) {
      const std::size_t start = at;
      while (at < text_.size() && is_word_character(text_[at])) ++at;
      if (at > start) visit(start, at);
    }
    if (!has_main_) return std::nullopt;

    // llvmpipe reads a variable that was never set as 0, and a GPU as anything.
    std::string spoil_outputs;
    for (const UnsetVariable& variable : unset_variables(text_)) {
      const std::string garbage = " = " + variable.type + "(7777)";
      if (variable.is_output) {
        spoil_outputs += variable.name + garbage + ';';
      } else {
        additions_[variable.end] += garbage;
      }
    }

    const auto define = [](const char* name, const std::string& value) {
      return std::string("\n#define GPULAB_") + name + ' ' + value;
    };
    additions_[text_.find('\n', version)] =
        "\n#extension GL_ARB_shader_storage_buffer_object : enable"
        "\n#extension GL_ARB_shading_language_420pack : enable" +
        define("BINDING", std::to_string(shader.binding)) +
        define("NAME", std::to_string(shader.name) + 'u') +
        define("LIMIT", std::to_string(most_iterations + 1) + 'u') +
        define("SLOTS", std::to_string(loop_slots)) + define("ROUNDS_IN_STEP", rounds_in_step_) +
        define("SPOIL_OUTPUTS", spoil_outputs) +
        define("COUNTED", shader.counts_invocations ? "true" : "false");
    std::string functions = declarations;
    for (const char* letter : {"", "i", "u"}) {
      functions += std::regex_replace(checked_fetches, std::regex("@"), letter);
    }
    additions_[code].insert(0, loop_counters_ + functions + '\n');
    for (auto each = additions_.rbegin(); each != additions_.rend(); ++each) {
      text_.insert(each->first, each->second);
    }
    return text_ + new_main;
  }

 private:
  /// Declarations may follow the last #extension, or else the #version.
  std::size_t start_of_code() const {
    const std::size_t extension = text_.rfind("#extension");
    const std::size_t end = text_.find('\n', extension != none ? extension : text_.find('#'));
    return end == none ? none : end + 1;
  }

  /// The next `wanted` after `from` that is in no brackets of its own.
  std::size_t next(char wanted, std::size_t from) const {
    int depth = 0;
    for (std::size_t at = from + 1; at < text_.size() && depth >= 0 && from != none; ++at) {
      if (depth == 0 && text_[at] == wanted) return at;
      depth += (text_[at] == '(') - (text_[at] == ')');
    }
    return none;
  }

  void visit(std::size_t start, std::size_t end) {
    const std::string word = text_.substr(start, end - start);
    const std::size_t after = text_.find_first_not_of(" \t\n", end);
    if (after == none) return;
    if (word == "discard" && text_[after] == ';') {
      additions_[start] += "{ gpulab_finish(); ";
      additions_[after + 1] += " }";
    }
    if (text_[after] != '(') return;
    if (word == "main") {
      additions_[start] += "gpulab_";
      has_main_ = true;
    } else if (word == "while") {
      watch_condition(after, next(')', after));
    } else if (word == "for") {
      watch_condition(next(';', after), next(';', next(';', after)));
    } else if (const std::size_t close = next(')', after); close != none && reads_texture(word)) {
      additions_[start] += "(++gpulab_reads, ";
      additions_[close + 1].insert(0, ")");
      if (word.starts_with("texelFetch") && samplers_are_2d_) {
        additions_[start] += "gpulab_";
        additions_[close] += ", " + std::to_string(gpulab::line_at(text_, start)) + 'u';
      }
    }
  }

  /// The condition lies between the two positions, and may be empty.
  void watch_condition(std::size_t before, std::size_t after) {
    if (after == none) return;
    const bool is_empty = text_.find_first_not_of(" \t\n", before + 1) == after;
    const std::string streak = "gpulab_streak" + std::to_string(before);
    const std::string rounds = "gpulab_rounds" + std::to_string(before);
    loop_counters_ += "uint " + streak + " = 0u, " + rounds + " = 0u;\n";
    static std::size_t loops_seen = 0;
    rounds_in_step_ +=
        " + gpulab_most(" + std::to_string(loops_seen++ % loop_slots) + "u, " + rounds + ')';
    additions_[before + 1] += is_empty ? "gpulab_round((true" : "gpulab_round((";
    additions_[after] += "), " + streak + ", " + rounds + ", " +
                         std::to_string(gpulab::line_at(text_, before)) + "u)";
  }

  std::string text_;
  bool samplers_are_2d_ = !std::regex_search(text_, std::regex("sampler(1D|2D[AMR]|3D|Buffer)"));
  std::map<std::size_t, std::string> additions_;  // each goes before that position
  std::string loop_counters_;
  std::string rounds_in_step_ = "0u";
  bool has_main_ = false;
};

}  // namespace

std::optional<std::string> add_watch(const std::string& text, const WatchedShader& shader) {
  return Rewriter(text).rewrite(shader);
}

}  // namespace harness::opengl
