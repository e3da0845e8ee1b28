// Loads the tasks' files, and passes keys and dropped files to the panels.
// index.html?from=file:///some/folder/ takes the tasks from there.
"use strict";

const labPage = {
  panels: {},

  // A page on disk may not fetch() a file, but it may run one as a script.
  load(file) {
    const from = new URLSearchParams(location.search).get("from");
    const isLocal = location.protocol === "file:" && from?.startsWith("file:///");
    const script = document.createElement("script");
    script.src = new URL(file, isLocal ? from : location.href);
    // Chromium hides the details of an error in a script that comes from disk.
    const complain = ({ message, lineno }) => Panel.unloaded.set(file, lineno
      ? `${file}:${lineno}: ${message}`
      : "It has a syntax error, or a fault outside its function, or it declares a name that " +
        "another file does. The browser's console (F12) names the line.");
    addEventListener("error", complain);
    return new Promise((done) => {
      script.onload = done;
      script.onerror = () => done(Panel.unloaded.set(file, `There is no ${decodeURI(script.src)}`));
      document.head.append(script);
    }).finally(() => removeEventListener("error", complain));
  },

  show(name) {
    if (!Object.hasOwn(this.panels, name)) name = "fractal";
    for (const [other, panel] of Object.entries(this.panels)) {
      panel.element.hidden = other !== name;
      const link = document.querySelector(`nav [href="#${other}"]`);
      link.ariaCurrent = other === name ? "page" : null;
    }
    location.replace("#" + name);  // A reload then comes back to it.
    this.current = this.panels[name];
    this.current.show();
  },

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input") && event.key.startsWith("Arrow")) return;
    const panel = Object.keys(this.panels)[event.key - 1];
    const action = panel ? () => this.show(panel)
                         : this.current.keys[event.key === "=" ? "+" : event.key];
    if (!action) return;
    event.preventDefault();
    action();
    this.current.redraw();
  },

  async start() {
    for (const file of ["fractal.js", "filter.js", "wave.js", "water.js"]) await this.load(file);
    this.panels = { fractal: new FractalPanel("fractal"), filter: new FilterPanel("filter"),
                    pool: new PoolPanel("pool") };
    addEventListener("hashchange", () => this.show(location.hash.slice(1)));
    addEventListener("keydown", (event) => this.press(event));
    // Without preventDefault(), the browser would leave the page to show the file.
    for (const type of ["dragover", "dragleave", "drop"]) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type !== "drop" || event.dataTransfer.files.length === 0) return;
        this.show("filter");
        this.panels.filter.open(event.dataTransfer.files[0]);
      });
    }
    this.show(location.hash.slice(1));
  },
};

labPage.ready = labPage.start();
