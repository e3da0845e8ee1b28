#include "base/helper_program.hpp"

#include <algorithm>
#include <cstdio>

namespace gpulab::tool {

std::vector<std::string> Invocation::words() const {
  std::vector<std::string> all = {command};
  for (const auto& [key, value] : values) all.push_back(key + "=" + value);
  if (!passed_on.empty()) all.emplace_back("--");
  all.insert(all.end(), passed_on.begin(), passed_on.end());
  return all;
}

Invocation Invocation::from_words(const std::vector<std::string>& words) {
  Invocation call;
  if (words.empty()) return call;
  call.command = words.front();
  const auto dashes = std::find(words.begin() + 1, words.end(), "--");
  for (auto word = words.begin() + 1; word != dashes; ++word) {
    const std::size_t equals = word->find('=');
    if (equals != word->npos) call.values[word->substr(0, equals)] = word->substr(equals + 1);
  }
  if (dashes != words.end()) call.passed_on.assign(dashes + 1, words.end());
  return call;
}

int helper_main(int argc, char** argv, const std::function<int(Invocation&)>& run) {
  try {
    Invocation call = Invocation::from_words({argv + 1, argv + argc});
    return run(call);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpulab: %s\n", error.what());
    return 2;
  }
}

}  // namespace gpulab::tool
