// Steers task 1.
"use strict";

class FractalPanel extends Panel {
  static colours = [[1, 0.42, 0.38], [1, 0.8, 0.34], [0.3, 0.9, 0.7], [0.36, 0.72, 1],
                    [0.8, 0.55, 1], [1, 0.95, 0.88]];

  start() {
    this.fractal = this.attempt("fractal.js", () => createFractal(this.gl));
    this.onDrag(this.canvas, (event, right, down) => this.pan(right, down));
    this.canvas.parentElement.addEventListener("wheel", (event) => {
      if (!this.fractal) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
      this.zoom(2 ** (-pixels / 300), this.pointAt(event));
    }, { passive: false });
    this.control("roots").addEventListener("input", () => this.placeRoots());
    this.control("reset").onclick = () => this.reset();
    this.keys = {
      ArrowLeft: () => this.pan(40, 0),
      ArrowRight: () => this.pan(-40, 0),
      ArrowUp: () => this.pan(0, 40),
      ArrowDown: () => this.pan(0, -40),
      "+": () => this.zoom(2, this.centre),
      "-": () => this.zoom(0.5, this.centre),
      r: () => this.reset(),
    };
    this.reset();
  }

  reset() {
    this.centre = [0, 0];
    this.magnification = 1;
    this.placeRoots();
    this.redraw();
  }

  placeRoots() {
    const count = this.value("roots");
    this.roots = Array.from({ length: count }, (_, k) => {
      const angle = 0.3 + (2 * Math.PI * k) / count;
      return [Math.cos(angle), Math.sin(angle)];
    });
    this.rings = this.roots.map((_, k) => {
      const ring = document.createElement("div");
      this.onDrag(ring, (event) => {
        this.roots[k] = this.pointAt(event);
        this.redraw();
      });
      return ring;
    });
    this.element.querySelector(".roots").replaceChildren(...(this.fractal ? this.rings : []));
  }

  // The distance in the plane for one pixel of CSS.
  get step() {
    return 3 / this.magnification / this.canvas.clientHeight;
  }

  pointAt(event) {
    const box = this.canvas.getBoundingClientRect();
    return [this.centre[0] + (event.clientX - box.left - box.width / 2) * this.step,
            this.centre[1] - (event.clientY - box.top - box.height / 2) * this.step];
  }

  pan(right, down) {
    this.centre = [this.centre[0] - right * this.step, this.centre[1] + down * this.step];
    this.redraw();
  }

  // `point` stays where it is on the screen. The limit is a little past where float runs out.
  zoom(factor, point) {
    const before = this.magnification;
    this.magnification = Math.min(Math.max(before * factor, 1 / 64), 2 ** 19);
    this.centre = this.centre.map((c, i) => point[i] + ((c - point[i]) * before) / this.magnification);
    this.redraw();
  }

  draw() {
    this.fitCanvas();
    this.attempt("fractal.js", () => this.fractal.draw({
      centre: [...this.centre],
      scale: (this.step * this.canvas.clientHeight) / this.canvas.height,
      roots: new Float32Array(this.roots.flat()),
      colours: new Float32Array(FractalPanel.colours.slice(0, this.roots.length).flat()),
      limit: this.value("limit"),
    }));
    this.roots.forEach(([x, y], k) => {
      this.rings[k].style.left = `calc(50% + ${(x - this.centre[0]) / this.step}px)`;
      this.rings[k].style.top = `calc(50% + ${(this.centre[1] - y) / this.step}px)`;
    });
    const [x, y] = this.centre.map((part) => part.toFixed(5));
    this.setStatus(`Centre (${x}, ${y}), zoom ${Number(this.magnification.toPrecision(3))}`);
  }
}
