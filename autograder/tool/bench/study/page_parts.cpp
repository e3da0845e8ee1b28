#include "bench/study/page_parts.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "bench/study/analysis.hpp"
#include "bench/study/labels.hpp"

namespace gpulab::study {
using reports::markup;

Html html_table(const HtmlRow& heads, const std::vector<HtmlRow>& rows, bool of_words) {
  if (rows.empty()) return {};
  const auto css = [&](std::size_t column) { return column > 0 && !of_words ? "number" : ""; };
  Html head;
  for (std::size_t i = 0; i < heads.size(); ++i) {
    head += markup("<th scope='col' class='{}'>{}</th>", {css(i), heads[i]});
  }
  Html body;
  for (const HtmlRow& row : rows) {
    if (row.size() == 1) {
      body += markup("<tr><th colspan='{}' class='group'><span>{}</span></th></tr>\n",
                     {std::to_string(heads.size()), row.front()});
      continue;
    }
    Html cells = markup("<th scope='row'>{}</th>", {row.front()});
    for (std::size_t i = 1; i < row.size(); ++i) {
      cells += markup("<td class='{}'>{}</td>",
                      {css(i), row[i].empty() ? markup("<span class='muted'>–</span>") : row[i]});
    }
    body += markup("<tr>{}</tr>\n", {cells});
  }
  return markup("<div class='scroll' tabindex='0'><table>\n<tr>{}</tr>\n{}</table></div>\n",
                {head, body});
}

Html platform_by_kernel(
    const Results& results,
    const std::function<Html(const Platform&, const Kernel&, const Sweep&)>& cell) {
  const std::vector<Kernel> kernels = results.compared_kernels();
  HtmlRow heads = {"Platform"};
  for (const Kernel& kernel : kernels) heads.emplace_back(kernel.title);
  std::vector<HtmlRow> rows;
  for (const Platform& platform : results.platforms) {
    HtmlRow row = {label(results, platform)};
    bool has_any = false;
    for (const Kernel& kernel : kernels) {
      const Sweep* sweep = results.measured(platform, kernel);
      row.push_back(sweep != nullptr ? cell(platform, kernel, *sweep) : Html());
      has_any |= !row.back().empty();
    }
    if (has_any) rows.push_back(row);
  }
  return html_table(heads, rows);
}

Html two_lines(const Html& first, const Html& second) {
  return second.empty() ? first : markup("{}<small>{}</small>", {first, second});
}

Html paragraph(const std::string& text) {
  return text.empty() ? Html() : markup("<p>{}</p>\n", {reports::prose(text)});
}

Html picture(const Figure& figure) {
  std::string address = "data:image/svg+xml;charset=utf-8," + figure.svg;
  for (const char* sign : {"%", "#", "\n"})
    address = tool::replace_all(address, sign, tool::percent_encoded(sign));
  return markup("<img alt='{}' src='{}'>\n", {figure.description, address});
}

Html split_bar(const Sample& sample) {
  const auto share = [&](double part) {
    return fmt::format("{:.1f}", 100 * part / seconds(sample, Scope::trip));
  };
  return markup(
      "<span class='split' role='img' aria-label='the kernel takes {}%'>"
      "<i class='up' style='width:{}%'></i><i class='run' style='width:{}%'></i>"
      "<i class='down' style='width:{}%'></i></span>",
      {share(sample.kernel), share(sample.upload), share(sample.kernel), share(sample.download)});
}

Html split_bar_key() {
  return markup(
      "<i class='key up'></i> upload <i class='key run'></i> kernel "
      "<i class='key down'></i> download");
}

Html study_style() {
  return markup(R"(<style>
main { max-width: 62rem; }
nav { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; margin: .75rem 0; }
small { display: block; color: var(--muted); font-size: .85em; font-weight: 400; }
td, th[scope=row] { vertical-align: top; }
th[scope=row] { color: var(--ink); font-weight: 500; }
tr > :first-child:not(.group) { position: sticky; left: 0; background: var(--paper); }
.group { color: var(--ink); background: var(--panel); }
.group span { position: sticky; left: .6rem; }
.platforms pre { margin: .25rem 0; white-space: pre-wrap; }
dl.platforms { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 1.25rem; }
.platforms > * { margin: 0; padding: .45rem 0; max-width: none; }
.platforms p { margin: 0; }
.platforms small + p { margin-top: .5rem; }
.tag { white-space: nowrap; font-size: .8rem; padding: .05rem .45rem; border-radius: 4px; background: var(--accent-wash); }
.tag.unlike { background: var(--warn-wash); color: var(--warn); }
.plots { display: flex; flex-wrap: wrap; align-items: flex-start; gap: .75rem 1.25rem; margin: .75rem 0; }
.plots img { max-width: 100%; }
.lead { margin-top: 1.5rem; }
.split { display: flex; width: 12rem; height: .9rem; margin: .2rem 0 0 auto; }
.up { background: #e2a23b; }
.run { background: var(--accent); }
.down { background: #98a2ad; }
@media (max-width: 36rem) {
  table { font-size: .75rem; }
  .plots td.number { white-space: normal; }
  th, td { padding: .3rem .25rem; }
  dl.platforms { gap: 0 .6rem; font-size: .9rem; }
}
</style>
)");
}

}  // namespace gpulab::study
