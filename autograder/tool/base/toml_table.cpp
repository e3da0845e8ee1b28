#include "base/toml_table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpulab::tool {

struct TomlTable::State {
  std::string file;
  std::shared_ptr<const toml::table> document;
  const toml::table* table;

  std::shared_ptr<const State> at(const toml::table* inner) const {
    return std::make_shared<State>(State{file, document, inner});
  }
};

TomlTable::TomlTable(std::shared_ptr<const State> state, const std::vector<std::string>& keys)
    : state_(std::move(state)) {
  for (const auto& entry : *state_->table) {
    const std::string key(entry.first.str());
    if (!contains(keys, key)) {
      reject(key, fmt::format("unknown key `{}`. {}", key, suggest(key, keys)));
    }
  }
}

TomlTable TomlTable::load(const fs::path& path, const std::vector<std::string>& keys) {
  const std::string file = display_path(path);
  try {
    const auto document = std::make_shared<toml::table>(toml::parse(read_file(path)));
    return {std::make_shared<State>(State{file, document, document.get()}), keys};
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

std::string TomlTable::origin(const std::string& key) const {
  const toml::node* node = has(key) ? state_->table->get(key) : state_->table;
  return fmt::format("{}:{}", state_->file, node->source().begin.line);
}

void TomlTable::reject(const std::string& key, const std::string& reason) const {
  throw Error(origin(key) + ": " + reason);
}

bool TomlTable::has(const std::string& key) const { return state_->table->contains(key); }

void TomlTable::require(const std::vector<std::string>& keys) const {
  for (const std::string& key : keys) {
    if (!has(key)) reject(key, fmt::format("the key `{}` is missing", key));
  }
}

std::string TomlTable::text(const std::string& key) const {
  if (!has(key)) return {};
  const auto* value = state_->table->get(key)->as_string();
  if (value == nullptr) reject(key, fmt::format("`{}` must be a string", key));
  return value->get();
}

std::string TomlTable::scalar(const std::string& key) const {
  const toml::node* node = state_->table->get(key);
  if (node != nullptr && node->is_integer()) return std::to_string(node->as_integer()->get());
  if (node == nullptr || !(node->is_date() || node->is_date_time())) return text(key);
  std::ostringstream written;
  if (node->is_date()) written << node->as_date()->get();
  if (node->is_date_time()) written << node->as_date_time()->get();
  return written.str();
}

bool TomlTable::flag(const std::string& key) const {
  if (!has(key)) return false;
  const auto* value = state_->table->get(key)->as_boolean();
  if (value == nullptr) reject(key, fmt::format("`{}` must be true or false", key));
  return value->get();
}

std::optional<double> TomlTable::number(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const toml::node& node = *state_->table->get(key);
  const double value = node.is_number() ? node.value_or(-1.0) : -1.0;
  if (!std::isfinite(value) || value < 0) {
    reject(key, fmt::format("`{}` must be a number, zero or more", key));
  }
  return value;
}

std::optional<std::int64_t> TomlTable::integer(const std::string& key, std::int64_t least,
                                               std::int64_t most) const {
  if (!has(key)) return std::nullopt;
  const auto* value = state_->table->get(key)->as_integer();
  if (value == nullptr || value->get() < least || value->get() > most) {
    reject(key, fmt::format("`{}` must be a whole number from {} to {}", key, least, most));
  }
  return value->get();
}

std::vector<std::string> TomlTable::texts(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* array = state_->table->get(key)->as_array();
  if (array == nullptr || !(array->empty() || array->is_homogeneous(toml::node_type::string))) {
    reject(key, fmt::format("`{}` must be a list of strings", key));
  }
  std::vector<std::string> values;
  for (const toml::node& element : *array) values.push_back(element.as_string()->get());
  return values;
}

std::optional<TomlTable> TomlTable::table(const std::string& key,
                                          const std::vector<std::string>& keys) const {
  if (!has(key)) return std::nullopt;
  const toml::table* inner = state_->table->get(key)->as_table();
  if (inner == nullptr) reject(key, fmt::format("`{0}` must be a table: [{0}]", key));
  return TomlTable(state_->at(inner), keys);
}

std::vector<TomlTable> TomlTable::tables(const std::string& key,
                                         const std::vector<std::string>& keys) const {
  if (!has(key)) return {};
  const toml::array* array = state_->table->get(key)->as_array();
  if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
    reject(key, fmt::format("`{}` must be a list of tables, each headed with [[ ]]", key));
  }
  std::vector<TomlTable> inner;
  for (const toml::node& element : *array) inner.push_back({state_->at(element.as_table()), keys});
  return inner;
}

std::string TomlTable::name(const std::string& key, const char* noun,
                            const std::vector<std::string>& known) const {
  std::string value = text(key);
  if (has(key) && !contains(known, value)) {
    reject(key, fmt::format("unknown {} `{}`. {}", noun, value, suggest(value, known)));
  }
  return value;
}

std::vector<std::string> TomlTable::names(const std::string& key, const char* noun,
                                          const std::vector<std::string>& known) const {
  std::vector<std::string> values = texts(key);
  for (const std::string& value : values) {
    if (!contains(known, value)) {
      reject(key, fmt::format("unknown {} `{}`. {}", noun, value, suggest(value, known)));
    }
  }
  return values;
}

std::string toml_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += byte < ' ' || byte == 0x7f ? fmt::format("\\u{:04x}", byte) : std::string(1, c);
  }
  return quoted + '"';
}

}  // namespace gpulab::tool
