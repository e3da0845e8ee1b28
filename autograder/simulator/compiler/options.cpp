#include "options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "support/cards.hpp"

namespace simcc {
namespace {

[[noreturn]] void fail(const std::string& reason) {
  throw std::runtime_error(
      reason +
      "\nusage: gpulab-simcc [-E|-S|-c] [-I DIR] [-D NAME] [--debug] [--pch DIR] [--depfile FILE]"
      "\n                    [-isystem DIR] [--events FILE] [--gpu CARD] [--arch sm_N] [-x "
      "LANGUAGE]"
      "\n                    [--host FLAG] [--link FLAG] [-L DIR] [-l NAME] -o OUTPUT INPUT..."
      "\n       gpulab-simcc [-I DIR] [-D NAME] --make-pch DIR HEADER");
}

/// An architecture alone gets the oldest card that can run it.
void settle_card(Options& options) {
  // For earlier ones, programs define functions that the simulator already has.
  constexpr int oldest_architecture = 60;
  if (options.card.empty() && options.architecture == 0) return;
  const auto runs_it = [&](const sim::RealCard& card) {
    return card.architecture >= options.architecture;
  };
  const sim::RealCard* card = options.card.empty() ? std::ranges::find_if(sim::real_cards, runs_it)
                                                   : sim::find_card(options.card);
  if (card == nullptr) throw std::runtime_error("no card is called " + options.card);
  if (card == sim::real_cards.end())
    throw std::runtime_error(
        fmt::format("the simulator has no card for sm_{}", options.architecture));
  if (!runs_it(*card)) {
    throw std::runtime_error(
        fmt::format(sim::old_card_message, card->key, card->architecture, options.architecture));
  }
  options.card = card->key;
  options.architecture = options.architecture == 0
                             ? card->architecture
                             : std::max(options.architecture, oldest_architecture);
}

}  // namespace

Options parse_options(const std::vector<std::string>& words) {
  Options options;
  const std::map<std::string, std::string*> with_value = {
      {"-o", &options.output},           {"-x", &options.language},
      {"--gpu", &options.card},          {"--pch", &options.pch},
      {"--make-pch", &options.make_pch}, {"--depfile", &options.depfile},
      {"--events", &options.events}};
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
    } else if (word == "--arch") {
      options.architecture = sim::architecture_in(value());
      if (options.architecture == 0)
        throw std::runtime_error(words[i] + " is not an architecture, such as sm_80");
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
