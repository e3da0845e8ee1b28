// Runs task 3, and shows it with task 4, or in plain colours until that works.
"use strict";

class PoolPanel extends Panel {
  static width = 300;
  static height = 200;

  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;

  start() {
    if (!this.gl.getExtension("EXT_color_buffer_float")) {
      this.notify("browser", "This browser cannot draw into float textures",
                  "It has WebGL 2, but not EXT_color_buffer_float, which the pool needs. The other " +
                  "two panels and ./gpulab check 15 work without it.");
      return;
    }
    const { width, height } = PoolPanel;
    this.wave = this.attempt("wave.js", () => createWave(this.gl, width, height, PoolPanel.cells()));
    this.water = this.attempt("water.js", () => createWater(this.gl));
    this.bed = this.makeBed();
    this.steps = 0;
    this.onDrag(this.canvas, (event) => this.splash(event));
    this.keys = {
      p: () => (this.paused = !this.paused),
      n: () => this.advance(this.value("speed")),
      r: () => {
        this.write(PoolPanel.cells());
        this.steps = 0;
      },
    };
    for (const [name, key] of [["pause", "p"], ["reset", "r"]]) {
      this.control(name).onclick = () => {
        this.keys[key]();
        this.redraw();
      };
    }
  }

  // A few crests, on their way to a wall with two gaps.
  static cells() {
    const { width, height } = PoolPanel;
    const level = (x) => 2.6 * Math.sin(x / 2.4) * Math.exp(-(((x - 48) / 28) ** 4));
    const cells = new Float32Array(4 * width * height);
    for (let y = 0; y < height; ++y) {
      const inGap = Math.abs(Math.abs(y + 0.5 - height / 2) - 24) < 5;
      for (let x = 0; x < width; ++x) {
        const isWall = x >= 92 && x < 96 && !inGap;
        // A step moves a wave by half a cell, which is the root of the stiffness.
        cells.set(isWall ? [0, 0, 1] : [level(x), level(x) - level(x + 0.5)], 4 * (y * width + x));
      }
    }
    return cells;
  }

  makeBed() {
    const { gl } = this;
    const paper = FilterPanel.paper(720, 480);
    paper.fillStyle = "#b5ecf2";
    paper.fillRect(0, 0, 720, 480);
    for (let i = 0; i < 18 * 12; ++i) {
      paper.fillStyle = `hsl(${192 + ((i * i * 7) % 13)} 85% ${43 + ((i * i * 5) % 11)}%)`;
      paper.fillRect((i % 18) * 40 + 1, Math.floor(i / 18) * 40 + 1, 38, 38);
    }
    const bed = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, bed);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, paper.canvas);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return bed;
  }

  write(cells) {
    const { gl } = this;
    this.attempt("wave.js", () => {
      gl.bindTexture(gl.TEXTURE_2D, this.wave.texture());
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, PoolPanel.width, PoolPanel.height, gl.RGBA, gl.FLOAT,
                       cells);
    });
  }

  // The dent has a rim that holds the water which it displaces.
  splash(event) {
    const { width, height } = PoolPanel;
    const box = this.canvas.getBoundingClientRect();
    const cellSize = Math.min(box.width / width, box.height / height);
    const x = Math.floor(width / 2 + (event.clientX - box.left - box.width / 2) / cellSize);
    const y = Math.floor(height / 2 - (event.clientY - box.top - box.height / 2) / cellSize);
    const cells = this.attempt("wave.js", () => this.wave.read());
    if (!cells) return;
    for (let j = Math.max(y - 12, 0); j < Math.min(y + 13, height); ++j) {
      for (let i = Math.max(x - 12, 0); i < Math.min(x + 13, width); ++i) {
        const far = ((i - x) ** 2 + (j - y) ** 2) / 16;
        const cell = 4 * (j * width + i);
        if (cells[cell + 2] === 0) cells[cell] -= 5 * (1 - far) * Math.exp(-far);
      }
    }
    this.write(cells);
    this.redraw();
  }

  advance(count) {
    this.attempt("wave.js", () => {
      this.wave.step(count, { stiffness: 0.25, drag: this.value("drag") });
      this.steps += count;
    });
  }

  drawPlainly(cells) {
    const { gl } = this;
    this.plain ??= buildProgram(gl, glsl`#version 300 es
      precision highp float;
      uniform highp sampler2D cells;
      in vec2 uv;
      out vec4 pixel;
      void main() {
        vec4 cell = texture(cells, uv);
        pixel = vec4((vec3(0.15, 0.4, 0.65) + 0.25 * cell.r) * (1.0 - cell.b), 1.0);
      }`);
    targetCanvas(gl);
    gl.useProgram(this.plain);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, cells);
    drawFullScreen(gl);
  }

  draw() {
    if (!this.paused) this.advance(this.value("speed"));
    const cells = this.attempt("wave.js", () => this.wave.texture());
    if (!cells) return;
    if (this.canvas.width !== 900) Object.assign(this.canvas, { width: 900, height: 600 });
    this.attempt("water.js", () => this.water.draw(
      { cells, bed: this.bed, light: [-0.48, 0.36, 0.8], depth: 0.025 }));
    if (this.hasFailed("water.js")) this.drawPlainly(cells);
    this.control("pause").firstChild.textContent = this.paused ? "Run " : "Pause ";
    this.setStatus(`Step ${this.steps}${this.paused ? ", paused" : ""}`);
    if (!this.paused) this.redraw();
  }
}
