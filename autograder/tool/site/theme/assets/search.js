// Search, with no server. The index is a script, which a page on a disk may load, and it is loaded
// when it is first wanted. Words match inside names too: "syncthreads" finds __syncthreads().
(() => {
  "use strict";
  const mostResults = 30;
  const assets = new URL(".", document.currentScript.src);
  const toggle = document.getElementById("__search");
  const input = document.querySelector(".md-search__input");
  const status = document.querySelector(".md-search-result__meta");
  const list = document.querySelector(".md-search-result__list");

  let loading;
  function loadSections() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL("search_index.js", assets);
      script.onload = () => resolve(window.searchIndex);
      script.onerror = reject;
      document.head.append(script);
    });
    return loading;
  }

  /** "Coalescing" should find "coalesced", and "banks" "bank". */
  function patternFor(word) {
    const stem = word.replace(/(?<=\p{L}{4})(ing|ed|es|s)$|\(\)$|[?,]$/iu, "") || word;
    return stem.replace(/[.*+?^${}()|[\]\\]/g, "\\$&") + "\\p{L}*";
  }

  const count = (text, pattern) => (text.match(pattern) ?? []).length;

  /** Zero unless every word is there. A heading counts most, and then words that stand together. */
  function scoreOf([address, page, heading, text], words, phrase) {
    let score = address.startsWith("lectures/") ? 0.5 : 0;
    for (const word of words) {
      const inText = count(text, word);
      const inHeading = count(heading, word);
      if (inText + inHeading + count(page, word) === 0) return 0;
      score += 0.1 + Math.log1p(inText) + (inHeading ? 3 : 0) + (count(page, word) ? 0.5 : 0);
    }
    if (words.length > 1) score += 2 * Math.log1p(count(text, phrase));
    return heading.replace(phrase, "") === "" ? score + 4 : score;
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  const marked = (text, any) =>
    text.split(any).map((part, i) => (i % 2 ? element("mark", "", part) : part));

  function excerpt(text, phrase, any) {
    const found = text.search(phrase) >= 0 ? text.search(phrase) : text.search(any);
    const start = found > 60 ? text.lastIndexOf(" ", found - 50) + 1 : 0;
    const end = text.indexOf(" ", start + 170);
    return (start > 0 ? "… " : "") + (end < 0 ? text.slice(start) : text.slice(start, end) + " …");
  }

  function resultFor([address, page, heading, text], phrase, any) {
    const link = element("a", "md-search-result__link result",
      element("span", "result-page", heading === page ? "" : page),
      element("span", "result-heading", ...marked(heading, any)),
      element("span", "result-text", ...marked(excerpt(text, phrase, any), any)));
    link.href = new URL("../" + address, assets);
    return element("li", "md-search-result__item", link);
  }

  async function search() {
    const sections = await loadSections();
    const patterns = input.value.split(/\s+/).filter(Boolean).map(patternFor);
    if (patterns.length === 0) {
      status.textContent = "Type to search the lectures, labs and manuals";
      return list.replaceChildren();
    }
    const words = patterns.map((pattern) => new RegExp(pattern, "giu"));
    const phrase = new RegExp(patterns.join("[\\s-]+"), "giu");
    const any = new RegExp(`(${patterns.join("|")})`, "iu");
    const found = sections.map((section) => ({ section, score: scoreOf(section, words, phrase) }))
      .filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    status.textContent = found.length > mostResults ? `The best ${mostResults} of ${found.length} sections`
      : ["No section has all of these words", "1 section"][found.length] ?? `${found.length} sections`;
    list.replaceChildren(
      ...found.slice(0, mostResults).map(({ section }) => resultFor(section, phrase, any)));
  }

  function close() {
    toggle.checked = false;
    document.activeElement.blur();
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
  toggle.addEventListener("change", () => toggle.checked && input.focus());
  list.addEventListener("click", close);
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
