// Draws a page's formulae, and fits its pictures and tables for a small screen.
(() => {
  "use strict";
  for (const formula of document.querySelectorAll(".maths")) {
    const displayMode = formula.classList.contains("display");
    katex.render(formula.textContent, formula, { displayMode, throwOnError: false });
  }

  // A picture that is too small to read can be opened alone.
  for (const picture of document.querySelectorAll(".md-content img:not(a img)")) {
    const link = document.createElement("a");
    link.href = picture.src;
    link.className = "picture";
    picture.replaceWith(link);
    link.append(picture);
  }

  // Three columns of sentences do not fit a phone, where site.css stacks each row's cells.
  for (const table of document.querySelectorAll(".md-content table")) {
    const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent);
    const cells = [...table.querySelectorAll("td")];
    if (headings.length < 3 || !cells.some((cell) => cell.textContent.length > 40)) continue;
    table.dataset.stacks = "";
    for (const cell of cells) cell.dataset.heading = headings[cell.cellIndex];
  }
})();
