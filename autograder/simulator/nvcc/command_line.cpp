#include "command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "architectures.hpp"

namespace nvcc {
namespace {

// These tune the code for a GPU, or its compiler's messages, or allow what the simulator always
// does.
constexpr std::string_view ignored_flags =
    "lineinfo generate-line-info use_fast_math extended-lambda expt-extended-lambda "
    "expt-relaxed-constexpr Wno-deprecated-gpu-targets Wno-deprecated-declarations Wreorder "
    "Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this keep save-temps "
    "src-in-ptx source-in-ptx res-usage resource-usage restrict dlto dlink-time-opt lto m64 pg "
    "profile extra-device-vectorization allow-unsupported-compiler nodlink no-device-link "
    "no-compress err-no display-error-number no-err-no no-display-error-number use-local-env "
    "keep-device-functions objtemp objdir-as-tempdir ewp extensible-whole-program jobserver g "
    "debug";
constexpr std::string_view ignored_with_value =
    "ccbin compiler-bindir cudart cudadevrt code gpu-code Xptxas ptxas-options Xnvlink "
    "nvlink-options Xcudafe Xfatbin Xcicc Xarchive archive-options maxrregcount ftz prec-div "
    "prec-sqrt fmad t threads split-compile keep-dir Werror diag-suppress diag-warn diag-error m "
    "machine dopt Ofc Ofast-compile opt-info optimization-info compress-mode time "
    "ftemplate-backtrace-limit static-global-template-stub device-entity-has-hidden-visibility "
    "brief-diag brief-diagnostics frandom-seed";
constexpr std::string_view device_code_phases = "ptx cubin fatbin cuda optix-ir ltoir";

Words split(std::string_view text, std::string_view separators) {
  Words words(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else if (quote == 0 && separators.find(c) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

/// `A=1,B="x,y"` is two macros. Quotes stay, and `\,` is a comma.
Words split_definitions(std::string_view text) {
  Words words(1);
  bool is_quoted = false;
  for (const char c : text) {
    is_quoted ^= c == '"';
    if (c == ',' && words.back().ends_with('\\')) {
      words.back().back() = c;
    } else if (c == ',' && !is_quoted) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  return words;
}

class Parser {
 public:
  explicit Parser(Words words) : words_(std::move(words)) {}

  CommandLine run() {
    const bool forwards = std::ranges::any_of(words_, [](const std::string& word) {
      return word.find("-forward-unknown-") != std::string::npos;
    });
    for (; next_ < words_.size();) {
      const std::string word = words_[next_++];
      if (!word.starts_with('-')) {
        line_.inputs.push_back(word);
        continue;
      }
      option_ = word.substr(word.starts_with("--") ? 2 : 1);
      if (take_phase() || take_flag() || take_value()) continue;
      if (!word.starts_with("--") && take_joined_value()) continue;
      if (!forwards) {
        throw std::runtime_error(fmt::format(
            "unknown option {0}. If it is meant for the host compiler, write -Xcompiler {0}",
            word));
      }
      add("--host", word);
    }
    return line_;
  }

 private:
  [[nodiscard]] bool is(std::string_view names) const {
    return std::ranges::count(split(names, " "), option_) > 0;
  }

  /// If the option has one of these names, reads what follows it or its `=` into value_.
  bool has_value(std::string_view names) {
    const std::size_t equals = option_.find('=');
    if (std::ranges::count(split(names, " "), option_.substr(0, equals)) == 0) return false;
    if (equals == std::string::npos && next_ == words_.size())
      throw std::runtime_error(fmt::format("{} needs a value", words_.back()));
    value_ = equals == std::string::npos ? words_[next_++] : option_.substr(equals + 1);
    return true;
  }

  void add(const std::string& option, const std::string& value) {
    line_.options.insert(line_.options.end(), {option, value});
  }

  bool take_phase() {
    if (is(device_code_phases))
      refuse(fmt::format("a GPU's own code, which -{} asks for", option_));
    line_.shared |= is("shared");
    for (const auto& [names, phase] :
         {std::pair{"c compile dc device-c dw device-w", Phase::Compile},
          {"E preprocess", Phase::Preprocess},
          {"M MM generate-dependencies generate-nonsystem-dependencies", Phase::Dependencies},
          {"dlink device-link", Phase::DeviceLink},
          {"lib", Phase::Archive},
          {"run", Phase::Run},
          {"V version h help", Phase::Version}}) {
      if (!is(names)) continue;
      line_.phase = phase;
      return true;
    }
    return is("link shared");
  }

  bool take_flag() {
    if (is("G device-debug")) {
      line_.options.emplace_back("--debug");
    } else if (is("w disable-warnings")) {
      add("--host", "-w");
    } else if (is("MD MMD generate-dependencies-with-compile "
                  "generate-nonsystem-dependencies-with-compile")) {
      line_.writes_depfile = true;
    } else if (is("MP generate-dependency-targets")) {
      line_.options.emplace_back("-MP");
    } else if (is("v verbose")) {
      line_.verbose = true;
    } else if (is("dryrun")) {
      line_.verbose = line_.dry_run = true;
    } else {
      return is(ignored_flags) || option_.starts_with("forward-unknown-");
    }
    return true;
  }

  bool take_value() {
    if (has_value("o output-file")) {
      line_.output = value_;
    } else if (has_value("odir output-directory")) {
      line_.output_folder = value_;
    } else if (has_value("MF dependency-output")) {
      line_.depfile = value_;
    } else if (has_value("MT dependency-target-name")) {
      add("-MT", value_);
    } else if (has_value("arch gpu-architecture gencode generate-code")) {
      line_.architectures.push_back(architecture_named(value_));
    } else if (has_value("x")) {
      add("-x", value_);
    } else if (has_value("std")) {
      add("--host", "-std=" + value_);
    } else if (has_value("O optimize")) {
      add("--host", "-O" + value_);
    } else if (has_value("ftemplate-depth")) {
      add("--host", "-ftemplate-depth=" + value_);
    } else if (has_value("D define-macro")) {
      for (const std::string& definition : split_definitions(value_)) add("-D", definition);
    } else if (has_value("default-stream")) {
      if (value_ == "per-thread") add("-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM");
    } else if (has_value("run-args")) {
      line_.run_arguments = split(value_, ", ");
    } else if (has_value("optf options-file")) {
      read_options_file();
    } else {
      return take_list() || has_value("rdc relocatable-device-code") ||
             has_value(ignored_with_value);
    }
    return true;
  }

  bool take_list() {
    if (has_value("Xcompiler compiler-options")) {
      for (const std::string& flag : split(value_, ", ")) add("--host", flag);
    } else if (has_value("Xlinker linker-options")) {
      for (const std::string& flag : split(value_, ", ")) add("--link", "-Wl," + flag);
    } else {
      for (const auto& [names, option] : {std::pair{"I include-path", "-I"},
                                          {"isystem system-include", "-isystem"},
                                          {"include pre-include", "-include"},
                                          {"U undefine-macro", "-U"},
                                          {"L library-path", "-L"},
                                          {"l library", "-l"}}) {
        if (!has_value(names)) continue;
        for (const std::string& item : split(value_, ",")) {
          if (option == std::string("-l") || !has_toolkit_headers(item)) add(option, item);
        }
        return true;
      }
      return false;
    }
    return true;
  }

  /// As in -O3, -t4 and -lm.
  bool take_joined_value() {
    if (option_.size() < 2 ||
        std::string_view("DIULlOt").find(option_[0]) == std::string_view::npos)
      return false;
    option_.insert(1, "=");
    return take_value();
  }

  void read_options_file() {
    std::ifstream file(value_);
    if (!file) throw std::runtime_error("cannot read the options file " + value_);
    const Words words = split(std::string(std::istreambuf_iterator<char>(file), {}), " \t\r\n");
    words_.insert(words_.begin() + static_cast<long>(next_), words.begin(), words.end());
  }

  Words words_;
  std::size_t next_ = 0;
  std::string option_;  // without its dashes
  std::string value_;
  CommandLine line_;
};

}  // namespace

CommandLine parse_command_line(Words words) { return Parser(std::move(words)).run(); }

}  // namespace nvcc
