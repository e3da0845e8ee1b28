// Prints what the example PAGE says in a browser. It fails if the page does.
#include <cstdio>
#include <gpulab/webgl/browser.hpp>

int main() {
  gpulab::webgl::Browser browser;
  browser.open(gpulab::webgl::file_url(PAGE));
  const std::string text = browser.evaluate("document.querySelector('pre').textContent");
  std::fputs(text.c_str(), stdout);
  return text.empty() || text.find("FAILED") != std::string::npos ? 1 : 0;
}
