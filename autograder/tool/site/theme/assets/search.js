// The search box. search_engine.js finds the results. It needs Lunr and the text of the pages, which
// are loaded when they are first wanted. Both are scripts, since a page on a disk may not fetch().
(() => {
  "use strict";
  const mostResults = 30;
  const assets = new URL(".", document.currentScript.src);
  const toggle = document.getElementById("__search");
  const input = document.querySelector(".md-search__input");
  const status = document.querySelector(".md-search-result__meta");
  const list = document.querySelector(".md-search-result__list");

  const load = (name) => new Promise((onload, onerror) => document.head.append(
    Object.assign(document.createElement("script"), { src: new URL(name, assets), onload, onerror })));

  let engine;
  const loadEngine = () => (engine ??= Promise.all([load("lunr.js"), load("search_index.js")])
    .then(() => createSearchEngine(window.searchIndex)));

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  const marked = (text, found) =>
    text.split(found).map((part, i) => (i % 2 ? element("mark", "", part) : part));

  function excerpt(text, found) {
    const first = text.search(found);
    const start = first > 60 ? text.lastIndexOf(" ", first - 50) + 1 : 0;
    const end = text.indexOf(" ", start + 170);
    return (start > 0 ? "… " : "") + (end < 0 ? text.slice(start) : text.slice(start, end) + " …");
  }

  function resultFor({ address, page, heading, text, code }, found) {
    const shown = found.test(code) && !found.test(`${heading} ${text}`) ? code : text;
    const link = element("a", "md-search-result__link result",
      element("span", "result-page", heading === page ? "" : page),
      element("span", "result-heading", ...marked(heading, found)),
      element("span", "result-text", ...marked(excerpt(shown, found), found)));
    link.href = new URL("../" + address, assets);
    return element("li", "md-search-result__item", link);
  }

  async function search() {
    if (!engine) status.textContent = "Loading the search…";
    const find = await loadEngine().catch(() => undefined);
    if (!find) {
      engine = undefined;
      status.textContent = "The search could not be loaded. Reload the page.";
      return;
    }
    const { sections, found, hasAll } = find(input.value);
    const count = sections.length;
    status.textContent = input.value.trim() === "" ? "Type to search the lectures, labs and manuals"
      : !hasAll ? "No section has all of these words" + (count > 0 ? ". These have some of them:" : "")
      : count > mostResults ? `The best ${mostResults} of ${count} sections`
      : count === 1 ? "1 section" : `${count} sections`;
    list.replaceChildren(...sections.slice(0, mostResults).map((section) => resultFor(section, found)));
  }

  function close() {
    toggle.checked = false;
    document.activeElement.blur();
  }

  /** Opens the folded answer that an address on this page leads to, or into. */
  function unfold({ pathname, hash }) {
    if (pathname !== location.pathname) return;
    let part = document.getElementById(decodeURIComponent(hash.slice(1)));
    for (; part; part = part.parentElement) if (part.matches("details")) part.open = true;
  }

  function moveFocus(step) {
    const stops = [input, ...list.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", () => {
    toggle.checked = true;
    if (list.childElementCount === 0) search();
  });
  // The theme must not see this event. It would lock the page, and later scroll back to where the
  // reader was, away from the result. site.css locks the page for just as long as the box is open.
  addEventListener("change", (event) => {
    if (event.target !== toggle) return;
    event.stopPropagation();
    if (toggle.checked) input.focus();
  }, { capture: true });
  list.addEventListener("click", ({ target }) => {
    close();
    unfold(target.closest("a") ?? {});
  });
  unfold(location);
  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.click();
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!target.closest(".md-search") && target !== toggle) toggle.checked = false;
  });
  document.addEventListener("keydown", (event) => {
    const keys = toggle.checked
      ? { Escape: close, ArrowDown: () => moveFocus(1), ArrowUp: () => moveFocus(-1) }
      : { "/": () => input.focus() };
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
})();
