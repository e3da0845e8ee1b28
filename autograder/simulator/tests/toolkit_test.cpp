// Uses every name that the CUDA Toolkit's runtime header declares, each on a line of its own. The
// line must compile with the simulator's headers, or its error must be named as the simulator's.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "places.hpp"
#include "simulate.hpp"
#include "syntax.hpp"
#include "unsupported.hpp"

namespace {

using simcc::Tokens;

constexpr const char* includes =
    "#include <cuda_runtime.h>\n#include <cuComplex.h>\n#include <math_constants.h>\n";

/// All that g++ prints about the source.
std::string compile(const std::string& source, const std::string& options) {
  const auto path = std::filesystem::temp_directory_path() / fmt::format("gpulab-{}.cpp", getpid());
  std::ofstream(path) << source;
  FILE* pipe = popen(fmt::format("LC_ALL=C '{}' -std=gnu++20 -w {} '{}' 2>&1",
                                 simcc::places::compiler, options, path.string())
                         .c_str(),
                     "r");
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  pclose(pipe);
  std::filesystem::remove(path);
  return output;
}

/// The toolkit's own helpers, and what nvcc refuses for every card that CUDA 13 knows.
bool is_private(std::string_view name) {
  static const std::regex pattern(
      "__cuda.*|__i(tex|surf).*|__\\w{1,4}Atomic.*|.*_(impl|ptsz)|reserved.*|pad|operator|new|"
      "delete|(__)?(all|any|ballot)");
  return std::regex_match(name.begin(), name.end(), pattern);
}

struct Use {
  std::string name;
  std::string code;
};

class Uses {
 public:
  explicit Uses(const Tokens& tokens) : tokens_(tokens) {
    for (int first = 0; first < tokens.size();) first = read_declaration(first);
    std::istringstream text{std::string(tokens.source())};
    for (std::string line, directive, name; std::getline(text, line);) {
      std::istringstream(line) >> directive >> name;
      if (line.starts_with("#define cuda") || line.starts_with("#define CUDART_")) use_name(name);
    }
  }

  std::vector<Use> all;

 private:
  void add(std::string_view name, const std::string& code) {
    all.push_back({std::string(name), code});
  }

  /// Returns the token after it.
  int read_declaration(int first) {
    if (tokens_[first] == "}") return first + 1;
    if (tokens_[first] == "extern" && tokens_[first + 2] == "{") return first + 3;
    const int stop = simcc::find_any(tokens_, first, {";", "{"});
    const bool is_cuda = tokens_.files()[tokens_[stop].file].name().starts_with(TOOLKIT_INCLUDE);
    const bool is_template = tokens_[first] == "template";
    const int start = is_template ? simcc::skip_angles(tokens_, first + 1) : first;
    int name = -1;  // the last word outside brackets, or that before the parameters
    int kind = -1;
    for (int index = start; index < stop; index = tokens_.after(index)) {
      while (simcc::skip_specifier(tokens_, index) != index)
        index = simcc::skip_specifier(tokens_, index);
      if (index >= stop || tokens_[index].is_any({"(", "<"})) break;
      if (tokens_[index].is_any({"enum", "struct", "union", "namespace"})) kind = index;
      if (tokens_[index].is_word()) name = index;
    }
    const bool is_function = tokens_[name + 1] == "(" && tokens_[first] != "typedef";
    const int end = is_function || tokens_[kind] == "namespace"
                        ? tokens_.after(stop)
                        : simcc::find_any(tokens_, stop, {";"}) + 1;
    if (!is_cuda || name < 0 || tokens_[kind] == "namespace" || is_private(tokens_[name].text))
      return end;
    if (is_function && !is_template) {
      use_function(name);
    } else if (tokens_[first] == "typedef") {
      const int alias = tokens_[end - 2] == ")" ? tokens_[end - 2].partner - 2 : end - 2;
      use_name(tokens_[alias].text);
      if (tokens_[stop] == "{") use_members(tokens_[alias].text, kind, stop);
    } else {
      if (name != kind) use_name(tokens_[name].text);
      if (!is_function && !is_template && tokens_[stop] == "{")
        use_members(tokens_[name].text, kind, stop);
    }
    return end;
  }

  void use_name(std::string_view name) {
    if (!is_private(name))
      add(name, fmt::format("#ifndef {0}\nnamespace used {{ using ::{0}; }}\n#endif", name));
  }

  void use_function(int name) {
    std::string parameters;
    std::string arguments;
    const int close = tokens_[name + 1].partner;
    for (int first = name + 2; first < close && !tokens_.match(first, {"void", ")"});) {
      const int end = simcc::find_any(tokens_, first, {",", ")", "="});
      if (tokens_[first].is_any({".", "..."})) break;
      std::string type;
      for (int index = first; index < end; ++index) {
        if (!tokens_[index].is_any({"enum", "struct", "union"}))
          type += fmt::format(" {}", tokens_[index].text);
      }
      const char* comma = parameters.empty() ? "" : ",";
      parameters += comma + type;
      arguments += fmt::format("{}any_argument((void (*)({}))0)", comma, type);
      first = simcc::find_any(tokens_, end, {",", ")"}) + 1;
    }
    add(tokens_[name].text, fmt::format("void use{}({}) {{ {}({}); }}", all.size(), parameters,
                                        tokens_[name].text, arguments));
  }

  void use_members(std::string_view type, int kind, int open) {
    const bool is_enum = tokens_[kind] == "enum";
    const std::size_t space = all.size();
    if (is_enum)
      add("int", fmt::format("namespace real{} {{ enum {}; }}", space,
                             tokens_.join(open, tokens_.after(open))));
    for (int index = open + 1; index < tokens_[open].partner; index = tokens_.after(index)) {
      const std::string_view name = tokens_[index].text;
      if (!tokens_[index].is_word() || is_private(name)) continue;
      if (is_enum && tokens_[index - 1].is_any({"{", ","})) {
        add(name, fmt::format("static_assert(long({0}) == long(real{1}::{0}));", name, space));
      } else if (!is_enum && tokens_[index + 1].is_any({";", ",", "["})) {
        add(type, fmt::format("void use{}({}& whole) {{ whole.{}; }}", all.size(), type, name));
      }
    }
  }

  const Tokens& tokens_;
};

std::string refusal_of(const std::string& text) {
  const Program program = Program::from_text(text);
  REQUIRE(program.build().status == 1);
  if (program.build().findings.empty()) return "";
  CHECK(program.build().output == "");
  return program.build().findings[0]["message"];
}

}  // namespace

TEST_CASE("each name in the toolkit's runtime header works or is refused") {
  const std::string header = read_text(TOOLKIT_INCLUDE "/cuda_runtime_api.h");
  if (header.find("CUDART_VERSION  13000") == std::string::npos) {
    MESSAGE("not tested: the headers of CUDA Toolkit 13.0 are not installed");
    return;
  }
  const std::string real = compile(
      includes, "-E -dD -D__CUDACC__ -D__NVCC__ -D__CUDA_ARCH__=900 -I'" TOOLKIT_INCLUDE "'");
  const Uses uses{Tokens(real)};
  CHECK(uses.all.size() > 3000);
  const std::string options =
      fmt::format("-DGPULAB_SIM_SOURCE -isystem '{}' ", simcc::places::headers);
  const std::string constants = compile("#include <math_constants.h>", options + "-E");
  const Tokens tokens(constants);  // for the rules that ask what is included
  std::set<std::string> words;
  std::string spaced = compile(includes, options + "-E -dD");
  std::ranges::replace_if(
      spaced, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  std::istringstream stream(spaced);
  for (std::string word; stream >> word;) words.insert(word);

  std::string source = includes + std::string("template <class T> T& any_argument(void (*)(T));\n");
  for (const auto& [name, code] : uses.all) {
    if (words.contains(name)) {
      source += fmt::format("#line 1 \"{}-{}\"\n{}\n", name, source.size(), code);
    } else {  // g++ would spend most of the test's time on guessing what was meant
      const std::string error = fmt::format("a.cu:1:1: error: '{}' was not declared", name);
      CHECK_MESSAGE(simcc::find_unsupported(tokens, error), error);
    }
  }
  std::istringstream messages(
      compile(source, options + "-fsyntax-only -fdiagnostics-plain-output"));
  std::map<std::string, std::string> errors;  // by use
  for (std::string line; std::getline(messages, line);) {
    if (line.find("error: ") != std::string::npos)
      errors[line.substr(0, line.find(':'))] += line + '\n';
  }
  for (const auto& [use, text] : errors) {
    CHECK_MESSAGE(simcc::find_unsupported(tokens, text), text);
  }
}

TEST_CASE("a name that the simulator lacks is refused, and a mistake is the author's") {
  CHECK(refusal_of("cudaIpcMemHandle_t handle;") ==
        "the simulator does not model cudaIpcMemHandle_t (memory shared between processes)");
  CHECK(refusal_of("#include <nvToolsExt.h>\n"
                   "void f() { cudaMemcopy(); cudaStatus = 0; cudaGraphCheck(0); nvtxRangePshA(0); "
                   "cublasCreate(0); cudaDeviceProp().nmae; }") == "");
  CHECK(refusal_of("#include <cub/cub.cuh>\nint f() { return BlockIdx.x * BlockSize; }") == "");
}

TEST_CASE("a header that the simulator lacks is blamed only for its own names") {
  CHECK(refusal_of("#include <cufft.h>\ncufftHandle plan;") ==
        "the simulator does not model the header cufft.h");
  CHECK(refusal_of("#include <cufft.h>\nint f() { return count }") == "");
  CHECK(refusal_of("#include <cuda/atomic>\nvoid f() { cuda::std::tuple<int> one; }") ==
        "the simulator does not model cuda::std::tuple without its own header");
  CHECK(refusal_of("#include <cuda/atomic>\ncuda::std::atomc<int> one;") == "");
}
