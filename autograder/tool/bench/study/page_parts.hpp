// The tables, pictures and style that the report is built from.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/study/figures.hpp"
#include "bench/study/results.hpp"
#include "reports/html.hpp"

namespace gpulab::study {

using reports::Html;
using HtmlRow = std::vector<Html>;

/// The first column names the rows. The others are set to the right, unless they are words. A row
/// of one cell heads those below it, and an empty cell shows a dash. Nothing, if there are no rows.
Html html_table(const HtmlRow& heads, const std::vector<HtmlRow>& rows, bool of_words = false);

/// A row for each platform and a column for each kernel. `cell` is asked for those with samples,
/// and a row with nothing in it is left out.
Html platform_by_kernel(
    const Results& results,
    const std::function<Html(const Platform&, const Kernel&, const Sweep&)>& cell);

/// A figure with a lesser one under it.
Html two_lines(const Html& first, const Html& second);

Html paragraph(const std::string& text);
Html picture(const Figure& figure);

/// Upload, kernel and download as shares of one bar.
Html split_bar(const Sample& sample);
Html split_bar_key();

/// What the report needs beyond the tool's usual style sheet.
Html study_style();

}  // namespace gpulab::study
