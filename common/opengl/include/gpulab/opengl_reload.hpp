// Editing shaders while the program runs.
#pragma once

#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/not_started.hpp"
#include "gpulab/shader_text.hpp"

namespace gpulab::gl {

/// Holds an object that builds shaders, and makes it anew whenever one of its files is saved. If
/// they then do not compile, it prints why, and keeps the last object that did.
///
///   Reloading<Sky> sky({"sky.frag"}, [] { return std::make_unique<Sky>(); });
///   while (window.is_open()) {
///     sky.refresh();
///     if (sky) sky->draw();
///   }
///
/// A C++ file counts for the shaders in its raw strings.
template <typename Thing>
class Reloading {
 public:
  Reloading(const std::vector<std::string>& names, std::function<std::unique_ptr<Thing>()> make)
      : make_(std::move(make)) {
    for (const std::string& name : names) {
      const std::string path = task_file(name);
      files_.push_back({path, read_source(path)});
      first_source(path);
    }
    remake();
  }

  /// Returns whether a file was saved, and so whether the object or error() may have changed.
  bool refresh() {
    std::string saved;
    for (File& file : files_) {
      std::string text = read_source(file.path);
      // An editor may empty or remove a file for a moment, as it saves.
      if (text.empty() || text == file.text) continue;
      saved = base_name(file.path);
      if (saved.ends_with("pp") && code_of(text) != code_of(file.text)) {
        std::fprintf(stderr, "%s: only shaders are reloaded. For the C++, start again.\n",
                     saved.c_str());
      }
      file.text = std::move(text);
    }
    if (saved.empty()) return false;
    remake();
    if (error_.empty()) {
      std::fprintf(stderr, "%s: reloaded\n", saved.c_str());
    } else {
      std::fputs(error_.c_str(), stderr);
    }
    return true;
  }

  /// False until the files have compiled once.
  explicit operator bool() const { return thing_ != nullptr; }
  Thing& operator*() const { return *thing_; }
  Thing* operator->() const { return thing_.get(); }

  /// What is wrong with the files as they now are, in whole lines. Empty if nothing is.
  const std::string& error() const { return error_; }

  /// Throws that error, if there is one: for a program that will not wait for it to be mended.
  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  struct File {
    std::string path;
    std::string text;
  };

  static std::string code_of(std::string text) {
    for (const RawString& string : raw_strings(text)) {
      const std::size_t at = text.find('(' + string.text + ')');
      if (at != std::string::npos) text.erase(at + 1, string.text.size());
    }
    return text;
  }

  void remake() {
    try {
      thing_ = make_();
      error_.clear();
      thrown_ = nullptr;
    } catch (const CompileError& failure) {
      error_ = failure.what();
      if (!error_.ends_with('\n')) error_ += '\n';
      thrown_ = std::current_exception();
    } catch (const NotStarted& skeleton) {
      error_ = base_name(skeleton.where.file) + ':' + std::to_string(skeleton.where.line) +
               ": not started\n";
      thrown_ = std::current_exception();
    }
  }

  std::function<std::unique_ptr<Thing>()> make_;
  std::vector<File> files_;
  std::unique_ptr<Thing> thing_;
  std::string error_;
  std::exception_ptr thrown_;
};

}  // namespace gpulab::gl
