#include "options.hpp"

#include <map>
#include <stdexcept>

#include "support/cards.hpp"

namespace simcc {
namespace {

[[noreturn]] void fail(const std::string& reason) {
  throw std::runtime_error(
      reason +
      "\nusage: gpulab-simcc [-E|-S|-c] [-I DIR] [-D NAME] [--debug] [--pch DIR] [--depfile FILE]"
      "\n                    [-isystem DIR] [--events FILE] [--gpu CARD [--arch N]] [-x LANGUAGE]"
      "\n                    [--host FLAG] [--link FLAG] [-L DIR] [-l NAME] -o OUTPUT INPUT..."
      "\n       gpulab-simcc [-I DIR] [-D NAME] --make-pch DIR HEADER");
}

void settle_card(Options& options) {
  if (options.card.empty()) return;
  const sim::RealCard* card = sim::find_card(options.card);
  if (card == nullptr) throw std::runtime_error("no card is called " + options.card);
  if (options.architecture.empty()) options.architecture = std::to_string(card->architecture);
  options.pch.clear();  // It has the default __CUDA_ARCH__.
}

}  // namespace

Options parse_options(const std::vector<std::string>& words) {
  Options options;
  const std::map<std::string, std::string*> with_value = {
      {"-o", &options.output},         {"-x", &options.language},
      {"--gpu", &options.card},        {"--arch", &options.architecture},
      {"--pch", &options.pch},         {"--make-pch", &options.make_pch},
      {"--depfile", &options.depfile}, {"--events", &options.events}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      if (++i == words.size()) fail(word + " needs a value");
      return words[i];
    };
    if (with_value.contains(word)) {
      *with_value.at(word) = value();
    } else if (word.starts_with("-I") || word.starts_with("-D") || word.starts_with("-U")) {
      options.preprocessor.push_back(word.size() == 2 ? word + value() : word);
    } else if (word.starts_with("-l") || word.starts_with("-L")) {
      options.link.push_back(word.size() == 2 ? word + value() : word);
    } else if (word == "--host" || word == "--link") {
      (word == "--host" ? options.host : options.link).push_back(value());
    } else if (word == "-MT") {
      options.dependencies.insert(options.dependencies.begin(), {word, value()});
    } else if (word == "-MP") {
      options.dependencies.push_back(word);
    } else if (word == "--as-nvcc") {
      options.as_nvcc = true;
    } else if (word == "-isystem" || word == "-include") {
      options.preprocessor.insert(options.preprocessor.end(), {word, value()});
    } else if (word == "-E" || word == "-S" || word == "-c") {
      options.last_stage = word;
    } else if (word == "-ffunction-sections" || word == "-fdata-sections") {
      options.sections.push_back(word);
    } else if (word == "--debug") {
      options.debug = true;
    } else if (word.starts_with('-')) {
      fail("unknown option " + word);
    } else {
      options.inputs.push_back(word);
    }
  }
  if (options.inputs.empty()) fail("no input file");
  if (options.output.empty() && options.make_pch.empty()) fail("no output file");
  if (!options.last_stage.empty() && options.inputs.size() > 1) {
    fail(options.last_stage + " takes one input file");
  }
  settle_card(options);
  return options;
}

}  // namespace simcc
