#include "bench/study/costs.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/toml_table.hpp"

namespace gpulab::study {
using tool::TomlTable;
namespace {

/// " intel xeon gold " for "Intel(R) Xeon(R) Gold", so that only whole words can match.
std::string plain_words(std::string name) {
  name = tool::lower_case(name);
  for (const char* mark : {"(r)", "(tm)"}) name = tool::replace_all(name, mark, " ");
  std::string words = " ";
  for (const char c : name + ' ') {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      words += c;
    } else if (words.back() != ' ') {
      words += ' ';
    }
  }
  return words;
}

std::optional<double> positive_figure(const TomlTable& table, const char* key) {
  try {
    const std::optional<double> value = table.number(key);
    if (value.value_or(1) > 0) return value;
  } catch (const tool::Error&) {
    table.reject(key, fmt::format("`{}` must be a plain number above zero, such as 1250 or 99.5: "
                                  "no quotes, units or thousands separators",
                                  key));
  }
  table.reject(key,
               fmt::format("`{}` cannot be zero. Leave the line out if you do not know it", key));
}

/// To TOML 1.200 is little more than one, and to half the world it is over a thousand.
void refuse_grouped_digits(const TomlTable& table, const char* key, const fs::path& file) {
  if (!table.has(key)) return;
  const std::string origin = table.origin(key);
  const std::string line = tool::split_lines(tool::read_file(file))
                               .at(std::stoul(origin.substr(origin.rfind(':') + 1)) - 1);
  const std::size_t start = line.find_first_not_of(" \t+", line.find('=', line.find(key)) + 1);
  if (start == line.npos) return;
  const std::string number =
      line.substr(start, line.find_first_not_of("0123456789.", start) - start);
  const std::size_t point = number.find('.');
  if (point > 3 || number.size() != point + 4 || number.starts_with('0')) return;
  table.reject(
      key,
      fmt::format(
          "{0} can be read in two ways. Write {1}{2} for the thousands, or {0}0 for the fraction",
          number, number.substr(0, point), number.substr(point + 1)));
}

}  // namespace

const Cost* Costs::of(const std::string& device) const {
  const Cost* best = nullptr;
  for (const Cost& cost : devices) {
    const std::string name = plain_words(cost.name);
    if (!tool::contains(plain_words(device), name)) continue;
    if (best == nullptr || name.size() > plain_words(best->name).size()) best = &cost;
  }
  return best;
}

Costs load_costs(const fs::path& file) {
  const TomlTable top = TomlTable::load(file, {"currency", "device"});
  // A report is handed in, so it names no folder outside the one that it was made in.
  const fs::path shown = tool::display_path(file);
  Costs costs{shown.is_absolute() ? shown.filename() : shown,
              std::string(tool::trim(top.text("currency")))};
  std::vector<std::string> names;
  for (const TomlTable& table : top.tables("device", {"name", "price", "watts", "source"})) {
    table.require({"name"});
    const Cost cost{table.text("name"), positive_figure(table, "price"),
                    positive_figure(table, "watts"), table.scalar("source")};
    for (const char* key : {"price", "watts"}) refuse_grouped_digits(table, key, file);
    const std::string name = plain_words(cost.name);
    if (name == " ")
      table.reject(
          "name",
          "`name` is empty, or has no letter from A to Z. Copy the device's name from the report");
    if (tool::contains(names, name)) {
      table.reject("name", fmt::format("there is already a device named \"{}\"", cost.name));
    }
    if (!cost.price && !cost.watts)
      table.reject("name", "give this device `price`, `watts` or both");
    if (cost.price && costs.currency.empty()) {
      table.reject("price",
                   "a price needs its unit: put `currency = \"EUR\"`, or yours, above "
                   "the first [[device]]");
    }
    names.push_back(name);
    costs.devices.push_back(cost);
  }
  return costs;
}

}  // namespace gpulab::study
