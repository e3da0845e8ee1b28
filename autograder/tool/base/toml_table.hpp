// Strict reading of TOML: a wrong type, a missing key or an unknown one is an Error with its line.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::tool {

class TomlTable {
 public:
  /// The top table of a file, which may hold only the given keys.
  static TomlTable load(const fs::path& path, const std::vector<std::string>& keys);

  bool has(const std::string& key) const;
  void require(const std::vector<std::string>& keys) const;

  // Each of these returns nothing, or something empty, if the key is absent.
  std::string text(const std::string& key) const;
  std::string scalar(const std::string& key) const;  ///< A string, a whole number or a date.
  bool flag(const std::string& key) const;
  std::optional<double> number(const std::string& key) const;
  std::optional<std::int64_t> integer(const std::string& key, std::int64_t least,
                                      std::int64_t most) const;
  std::vector<std::string> texts(const std::string& key) const;
  std::optional<TomlTable> table(const std::string& key,
                                 const std::vector<std::string>& keys) const;
  std::vector<TomlTable> tables(const std::string& key, const std::vector<std::string>& keys) const;

  /// As text() and texts(), for values that must be `known` names of a `noun`.
  std::string name(const std::string& key, const char* noun,
                   const std::vector<std::string>& known) const;
  std::vector<std::string> names(const std::string& key, const char* noun,
                                 const std::vector<std::string>& known) const;

  /// "FILE:LINE", of the key, or of the table if the key is absent.
  std::string origin(const std::string& key) const;

  /// Throws an Error at the key's line, or at the table's if the key is absent.
  [[noreturn]] void reject(const std::string& key, const std::string& reason) const;

 private:
  struct State;
  TomlTable(std::shared_ptr<const State> state, const std::vector<std::string>& keys);

  std::shared_ptr<const State> state_;
};

/// The text as a TOML string, with its quotes.
std::string toml_string(const std::string& text);

}  // namespace gpulab::tool
