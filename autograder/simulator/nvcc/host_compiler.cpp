#include "host_compiler.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/scratch_folder.hpp"

namespace nvcc {
namespace {

bool has_any(const Words& words, const Words& wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

bool has_ending(const fs::path& file, const Words& endings) {
  return !file.string().starts_with('-') && has_any({file.extension()}, endings);
}

bool is_source(const std::string& word) { return has_ending(word, {".cpp", ".cc", ".cxx", ".c"}); }

bool has_cuda_code(const std::string& word) {
  if (!has_ending(word, {".o", ".a"})) return false;
  std::stringstream bytes;
  bytes << std::ifstream(word, std::ios::binary).rdbuf();
  return bytes.str().find("_ZN10gpulab_sim3abi") != std::string::npos;
}

Words without_toolkit_headers(const Words& words) {
  Words kept;
  for (const std::string& word : words) {
    if (!kept.empty() && has_any({kept.back()}, {"-I", "-isystem"}) && has_toolkit_headers(word)) {
      kept.pop_back();
    } else if (!word.starts_with("-I") || word.size() == 2 ||
               !has_toolkit_headers(word.substr(2))) {
      kept.push_back(word);
    }
  }
  return kept;
}

/// gpulab-simcc sees whether the source calls a stand-in library, and compiles it accordingly.
bool compile(const std::string& source, const std::string& object, const Words& words) {
  Words command = {simcc, "-x", "c++", "-c", source, "-o", object};
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "-o" && word + 1 != words.end()) {
      ++word;
    } else if (*word != "-c" && !is_source(*word)) {
      if (!has_ending(*word, {".o", ".a", ".so"}) || has_any({command.back()}, {"-MT", "-MQ"}))
        command = command + Words{"--host", *word};
    }
  }
  return succeeds(command);
}

}  // namespace

bool run_host_compiler(const Words& arguments) {
  Words words = without_toolkit_headers(arguments);
  const auto sources = std::ranges::count_if(words, is_source);
  const bool only_compiles = has_any(words, {"-c"});
  // Any command of another shape goes to g++ as it is.
  const bool is_usual = std::ranges::none_of(words, [](const std::string& word) {
    return has_any({word}, {"-E", "-S", "-M", "-MM", "-fsyntax-only"}) || word.starts_with("-x") ||
           (word.starts_with("-o") && word.size() > 2);
  });
  if (is_usual && only_compiles && sources > 0) {
    const auto output = std::find(words.begin(), words.end() - 1, "-o") + 1;
    if (output != words.end() && sources > 1)
      throw std::runtime_error("-o takes one input file, unless they are linked");
    return std::ranges::all_of(words, [&](const fs::path& word) {
      const std::string object = output != words.end() ? *output : word.stem().string() + ".o";
      return !is_source(word) || compile(word, object, words);
    });
  }

  const sim::ScratchFolder scratch;
  if (is_usual && !only_compiles) {
    const Words flags = words;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!is_source(flags[i])) continue;
      words[i] = scratch.file(fmt::format("{}.o", i));
      if (!compile(flags[i], words[i], flags)) return false;
    }
  }
  if (has_any(words, {"-shared"}) && std::ranges::any_of(words, has_cuda_code))
    refuse_shared_library();
  return succeeds(Words{real_compiler, fmt::format("-L{}/lib64", toolkit), "-isystem",
                        fmt::format("{}/include", toolkit)} +
                  words);
}

}  // namespace nvcc
