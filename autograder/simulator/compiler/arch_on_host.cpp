#include "arch_on_host.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "declarations.hpp"
#include "syntax.hpp"

namespace simcc {
namespace {

/// What the host sees of one declaration: without its members, and without device code.
struct HostPart {
  Declaration declaration;
  std::vector<int> indices;
  std::vector<std::string_view> words;
  std::vector<std::string_view> names;  // that it gives a meaning to
  bool is_code = false;                 // a function, unless that is only a way to write a constant

  [[nodiscard]] bool is_host_code() const {
    return declaration.is_function && declaration.body >= 0 && declaration.side == Side::Host &&
           !declaration.is_constexpr;
  }
};

std::vector<std::string_view> names_given(const Tokens& tokens, const Declaration& declaration) {
  if (declaration.is_function || declaration.body >= 0) return {tokens[declaration.name].text};
  std::vector<std::string_view> names;
  for (const int name : declared_names(tokens, declaration.first, declaration.end - 1)) {
    names.push_back(tokens[name].text);
  }
  const Token& first = tokens[declaration.first];
  if (first == "enum") {
    for (int index = declaration.first; index < declaration.end; ++index) {
      if (tokens[index - 1].is_any({"{", ","}) && tokens[index].is_word()) {
        names.push_back(tokens[index].text);
      }
    }
  } else if (declaration.is_member && !declaration.is_constexpr &&
             !first.is_any({"static", "inline", "using", "typedef", "template"})) {
    return {tokens[declaration.owner].text};  // a data member decides its class's layout
  }
  return names;
}

std::vector<HostPart> host_parts(const Tokens& tokens) {
  const std::vector<Declaration> declarations = own_declarations(tokens);
  std::map<int, int> ends;  // of each declaration, by its first token
  for (const Declaration& each : declarations) ends[each.first] = each.end;
  std::vector<HostPart> parts;
  for (const Declaration& each : declarations) {
    if (each.side == Side::Device) continue;
    HostPart part{each, {}, {}, names_given(tokens, each)};
    part.is_code =
        each.is_function && !(each.is_constexpr && tokens.match(each.name + 1, {"(", ")"}));
    const bool skips_body = part.is_code && each.body >= 0 && !part.is_host_code();
    for (int index = each.first; index < (skips_body ? each.body : each.end); ++index) {
      if (index != each.first && ends.contains(index)) {
        index = ends[index] - 1;
      } else {
        part.indices.push_back(index);
        part.words.push_back(tokens[index].text);
      }
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

/// The constants, types and functions that the host sees otherwise, or not at all.
std::set<std::string_view> differing_names(const std::vector<HostPart>& device,
                                           const std::vector<HostPart>& host) {
  std::set<std::string_view> names;
  for (const HostPart& part : device) {
    const auto is_same = [&](const HostPart& other) {
      return part.is_code ? other.names == part.names : other.words == part.words;
    };
    const bool differs = std::ranges::none_of(host, is_same) ||
                         (!part.is_code && std::ranges::any_of(part.words, [&](auto word) {
                           return names.contains(word);
                         }));
    if (differs) names.insert(part.names.begin(), part.names.end());
  }
  return names;
}

/// The first token of a host function that its version for the host lacks, or -1.
int first_difference(const Tokens& device, const HostPart& function, const Tokens& host,
                     const std::vector<HostPart>& host_versions) {
  const Token& start = device[function.declaration.first];
  int difference = -1;
  for (const HostPart& other : host_versions) {
    if (other.names != function.names || !other.is_host_code()) continue;
    if (other.words == function.words) return -1;
    const bool is_lambda = start == "[";
    if (host[other.declaration.first].line != start.line && (is_lambda || difference >= 0))
      continue;
    const auto same =
        std::ranges::mismatch(function.words, other.words).in1 - function.words.begin();
    difference = function.indices[std::min<std::size_t>(same, function.indices.size() - 1)];
  }
  return difference;
}

/// The first mention of each of `names` in a host function, unless it declares that name itself.
std::vector<int> first_uses(const Tokens& tokens, const HostPart& function,
                            std::set<std::string_view> names) {
  std::vector<int> uses;
  for (const int index : function.indices) {
    const Token& before = tokens[index - 1];
    if (before.is_any({".", "->"}) || names.erase(tokens[index].text) == 0) continue;
    const bool is_declared = before.is_word() && !before.is_any({"return", "else", "const", "new"});
    if (tokens[index].is_word() && !is_declared) uses.push_back(index);
  }
  return uses;
}

/// Gives each function for both sides the host's body too, if that can be compiled here.
void add_host_bodies(const Tokens& device, const std::vector<HostPart>& device_versions,
                     const Tokens& host, const std::vector<HostPart>& host_versions, Edits& edits) {
  std::set<std::string_view> headers;
  for (const SourceFile& file : device.files()) headers.insert(file.quoted_name);
  for (const SourceFile& file : host.files()) {
    if (file.system && !headers.contains(file.quoted_name)) return;
  }
  const std::set<std::string_view> host_only = differing_names(host_versions, device_versions);
  for (const HostPart& function : device_versions) {
    const int open = function.declaration.body;
    if (!function.is_code || function.declaration.side != Side::Both || open < 0) continue;
    const auto is_twin = [&](const HostPart& part) {
      return part.is_code && part.names == function.names &&
             host[part.declaration.body].line == device[open].line;
    };
    if (std::ranges::count_if(host_versions, is_twin) != 1) continue;
    const int first = std::ranges::find_if(host_versions, is_twin)->declaration.body;
    const int end = host.after(first);
    const std::string body = host.join(first, end);
    bool compiles = true;
    for (int i = first; i < end; ++i)
      compiles &= !host_only.contains(host[i].text) && !host.match(i, {"<", "<", "<"});
    if (!compiles || body == device.join(open, device.after(open))) continue;
    edits.insert_after(open, "if (::gpulab_sim::runs_on_host()) " + body + " else {");
    edits.insert_before(device[open].partner, "}");
  }
}

}  // namespace

std::string report_arch_on_host(const Tokens& device, const Tokens& host, Edits& edits) {
  const std::vector<bool> own = own_files(host);
  for (int index = 0; index < host.size(); ++index) {
    if (host[index] != "__CUDA_ARCH__" || !own[host[index].file]) continue;
    return line_marker(host, index) +
           "static const bool gpulab_arch = ::gpulab_sim::abi::refuse_arch_as_value();\n";
  }

  const std::vector<HostPart> device_versions = host_parts(device);
  const std::vector<HostPart> host_versions = host_parts(host);
  const std::set<std::string_view> names = differing_names(device_versions, host_versions);
  for (const HostPart& function : device_versions) {
    if (!function.is_host_code()) continue;
    const auto add = [&](int index, std::string_view name) {
      edits.insert_after(function.declaration.body,
                         fmt::format("{}::gpulab_sim::depends_on_arch(\"{}\");",
                                     line_marker(device, index), name));
    };
    for (const int use : first_uses(device, function, names)) add(use, device[use].text);
    if (const int index = first_difference(device, function, host, host_versions); index >= 0) {
      add(index, "");
    }
  }
  add_host_bodies(device, device_versions, host, host_versions, edits);
  return {};
}

}  // namespace simcc
