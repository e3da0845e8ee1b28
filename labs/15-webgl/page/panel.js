// What the page's three panels share: a canvas, controls, and notices of what went wrong.
"use strict";

class Panel {
  // What the browser could not load, by the file's name.
  static unloaded = new Map();

  keys = {};
  #notices = new Map();
  #wanted = false;

  constructor(id) {
    this.element = document.getElementById(id);
    this.canvas = this.element.querySelector("canvas");
    for (const label of this.element.querySelectorAll("label")) {
      const input = label.querySelector("input");
      const echo = () => (label.querySelector("output").value = input.value);
      input.addEventListener("input", () => {
        echo();
        this.redraw();
      });
      echo();
    }
  }

  // Shows the panel. The first time, it makes the context and calls start().
  show() {
    this.element.hidden = false;
    if (this.gl === undefined) {
      this.gl = this.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false,
                                                   preserveDrawingBuffer: true });
      if (!this.gl) {
        this.notify("browser", "This browser has no WebGL 2",
                    "Use a current Firefox, Chrome, Edge or Safari, and switch on its graphics " +
                    "acceleration. ./gpulab check 15 and ./gpulab view 15 --out picture.png work " +
                    "without it.");
        return;
      }
      this.canvas.addEventListener("webglcontextlost", () => this.notify(
        "browser", "The browser has stopped WebGL",
        "A shader may have run for too long. Look for a loop that never ends, and reload."));
      this.start();
      new ResizeObserver(() => this.redraw()).observe(this.canvas);
    }
    this.redraw();
  }

  // Asks for one call of draw(), however many events ask before the next frame.
  redraw() {
    if (this.#wanted || !this.gl) return;
    this.#wanted = true;
    requestAnimationFrame(() => {
      this.#wanted = false;
      if (!this.element.hidden && !this.#notices.has("browser")) this.draw();
    });
  }

  control(name) {
    return this.element.querySelector(`[name="${name}"]`);
  }

  value(name) {
    return this.control(name).valueAsNumber;
  }

  setValue(name, value) {
    this.control(name).value = value;
    this.control(name).dispatchEvent(new Event("input"));
  }

  setStatus(text) {
    this.element.querySelector(".status").textContent = text;
  }

  // Calls `move` for the press on `target`, and for each movement until the button is let go.
  onDrag(target, move) {
    target.addEventListener("pointerdown", (press) => {
      if (press.button !== 0) return;
      target.setPointerCapture(press.pointerId);
      let last = press;
      target.onpointermove = (event) => {
        move(event, event.clientX - last.clientX, event.clientY - last.clientY);
        last = event;
      };
      target.onlostpointercapture = () => (target.onpointermove = null);
      move(press, 0, 0);
    });
  }

  // Calls into a task's file, unless that has failed before. Gives undefined after a failure.
  attempt(file, call) {
    if (this.#notices.has(file)) return undefined;
    if (Panel.unloaded.has(file)) {
      this.notify(file, `${file} did not load`, Panel.unloaded.get(file));
      return undefined;
    }
    try {
      const result = call();
      const error = this.gl.getError();
      if (error === this.gl.NO_ERROR || this.gl.isContextLost()) return result;
      this.notify(file, `A WebGL call in ${file} failed`,
                  "The browser's console (F12) says why, and ./gpulab check 15 names the line.");
    } catch (error) {
      this.#explain(file, error);
    }
    return undefined;
  }

  hasFailed(file) {
    return this.#notices.has(file);
  }

  #explain(file, error) {
    const line = placeOf(error)?.file === file ? placeOf(error).line : 0;
    if (error?.name === "NotStarted") {
      const notice = this.notify(file, `${file} is not started`,
                                 `Fill in its TODOs, delete not_started() on line ${line}, and reload.`);
      notice.classList.remove("fault");
      Object.assign(notice.dataset, { file, line });
    } else if (error?.name === "ShaderError") {
      this.notify(file, `A shader in ${file} does not compile`,
                  error.message.replaceAll("\0", "").replace(/ERROR: \d+:(\d+):/g, `${file}:$1:`));
    } else {
      this.notify(file, line ? `${file}:${line} threw an exception` : `${file} cannot be used`,
                  String(error));
    }
  }

  // Shows a notice, in place of an earlier one on the same subject.
  notify(subject, title, text) {
    this.dismiss(subject);
    const notice = document.createElement("div");
    notice.className = "notice fault";
    notice.setAttribute("role", "alert");
    notice.appendChild(document.createElement("strong")).textContent = title;
    notice.appendChild(document.createElement("div")).textContent = text;
    this.element.querySelector(".notices").append(notice);
    this.#notices.set(subject, notice);
    return notice;
  }

  dismiss(subject) {
    this.#notices.get(subject)?.remove();
    this.#notices.delete(subject);
  }

  // Gives the canvas one pixel for each of the screen's that it covers.
  fitCanvas() {
    for (const [side, length] of [["width", this.canvas.clientWidth],
                                  ["height", this.canvas.clientHeight]]) {
      const pixels = Math.max(1, Math.round(length * devicePixelRatio));
      if (this.canvas[side] !== pixels) this.canvas[side] = pixels;
    }
  }
}
