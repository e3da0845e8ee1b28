#include "reports/cards.hpp"

#include <gpulab/base64.hpp>

#include "reports/reading.hpp"

namespace gpulab::reports {
namespace {

constexpr int context_lines = 2;

/// The page holds the files themselves, so that it can be sent alone.
Html attachments(const std::vector<tool::Attachment>& files) {
  Html html;
  for (const auto& [name, bytes] : files) {
    html += name.ends_with(".png")
                ? markup(
                      "<figure><img alt='{}' "
                      "src='data:image/png;base64,{}'><figcaption>{}</figcaption></figure>\n",
                      {name, to_base64(bytes), name})
                : markup("<a download='{}' href='data:application/octet-stream;base64,{}'>{}</a>\n",
                         {name, to_base64(bytes), name});
  }
  return html.empty() ? html : markup("<div class='attachments'>{}</div>\n", {html});
}

Html card(const char* severity, const tool::Failure& fault, const Sources& sources,
          const Html& context) {
  std::string details;
  for (const std::string& line : fault.details) details += line + '\n';
  Listing listing(sources);
  for (const tool::Location& location : fault.locations) listing.mark(location);

  Html body = context;
  body += preformatted(details);
  body += attachments(fault.attachments);
  body += listing.excerpt(context_lines);
  if (!fault.advice.empty()) body += markup("<p>{}</p>\n", {prose(fault.advice)});
  if (!fault.read.empty()) body += read_link(fault.read);
  return markup(
      "<div class='card {}'><p class='headline'><span class='kind'>{}</span> {}</p>\n{}</div>\n",
      {severity, fault.kind, prose(fault.message), body});
}

}  // namespace

Html finding_card(const tool::Finding& finding, const Sources& sources) {
  const std::string kind = finding.is_error() ? finding.kind : "warning: " + finding.kind;
  return card(finding.is_error() ? "error" : "warning",
              {kind,
               finding.message,
               {},
               finding.locations,
               finding.advice,
               "docs/findings.md#" + finding.kind},
              sources, {});
}

Html failure_card(const tool::Failure& failure, const Sources& sources, const Html& context) {
  return card(failure.kind == "not-started" ? "warning" : "error", failure, sources, context);
}

}  // namespace gpulab::reports
