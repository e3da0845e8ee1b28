// Draws a page's formulae, and fits its pictures and tables for a small screen.
(() => {
  "use strict";
  for (const formula of document.querySelectorAll(".maths")) {
    const displayMode = formula.classList.contains("display");
    katex.render(formula.textContent, formula, { displayMode, throwOnError: false });
  }

  /** Shows a picture over the page, larger than it was. A button fits it to the screen. */
  function enlarge(picture) {
    const viewer = document.createElement("dialog");
    viewer.className = "viewer";
    viewer.ariaLabel = picture.alt;
    viewer.innerHTML = `<form method="dialog"><button type="button" aria-pressed="false">` +
      `Fit to screen</button><button autofocus>Close</button></form><div tabindex="0"></div>`;
    const [bar, frame] = viewer.children;
    const copy = frame.appendChild(picture.cloneNode());
    copy.style.width = `${Math.max(1.5 * picture.width, picture.naturalWidth)}px`;
    bar.firstChild.onclick = ({ target }) => (target.ariaPressed = viewer.classList.toggle("fits"));
    frame.onclick = () => viewer.close();
    viewer.onclose = () => viewer.remove();
    viewer.onkeydown = (event) => event.stopPropagation();  // or n would turn the page behind it
    document.body.append(viewer);
    viewer.showModal();
    frame.scrollLeft = 1.5 * picture.parentElement.scrollLeft;
  }

  for (const picture of document.querySelectorAll(".md-content img:not(a img)")) {
    const link = document.createElement("a");
    link.href = picture.src;
    link.className = "picture";
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      enlarge(picture);
    };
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
