// Task 1: Newton's fractal. From each pixel, Newton's method heads for one root of a polynomial.
//
// createFractal(gl) returns { draw(view) }. draw() fills the canvas, whose size may have changed.
//   view.centre   [x, y]: the complex number in the middle of the canvas. Up is +i.
//   view.scale    the distance from one pixel's centre to the next
//   view.roots    a Float32Array of x, y for each of 0 to 6 roots (WebGL refuses an empty array)
//   view.colours  a Float32Array of red, green, blue for each root
//   view.limit    the number of rounds, from 0 up
//
// z starts at the pixel's centre. In round n = 0, 1, ..., limit - 1:
//   - if z is nearer than 0.01 to a root, the pixel gets the first such root's colour times 0.93^n;
//   - otherwise z becomes z - 1 / (1 / (z - root 0) + 1 / (z - root 1) + ...).
// A pixel that finds no root is black. With no roots, all are.
"use strict";

function createFractal(gl) {
  const shader = glsl`#version 300 es
    precision highp float;
    out vec4 pixel;

    // TODO: declare the uniforms. An array needs a constant size: uniform vec2 roots[6];

    void main() {
      // TODO: find z from gl_FragCoord.xy, and follow it.
      pixel = vec4(0.0, 0.0, 0.0, 1.0);
    }
  `;

  // TODO: build the program, once, and delete the next line. See webgl.js for the helpers.
  not_started();

  function draw(view) {
    // TODO: choose the target and the program, set the uniforms, and draw.
  }

  return { draw };
}
