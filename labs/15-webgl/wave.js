// Task 3: waves in a pool, simulated in float textures.
//
// createWave(gl, width, height, start) returns { step(count, water), texture(), read() }.
// The pool has width x height cells, at least 1 x 1. `start` is a Float32Array with four numbers
// for each, row by row from the BOTTOM: its level, its velocity, 1 for a wall or else 0, and 0.
// The caller has enabled EXT_color_buffer_float.
//
// step() makes `count` steps, perhaps none. In each, all cells change at once, from the old values:
//   pull     = the levels of the four neighbours, added up, less 4 * level
//   velocity = (velocity + water.stiffness * pull) * (1 - water.drag)
//   level    = level + the new velocity
// A neighbour beyond the edge is the cell itself. A wall stays one, and its level and velocity
// become 0, whatever they were. The fourth number is not used.
//
// texture() returns the RGBA32F texture that holds the present cells. The caller may change them.
// read() returns the present cells as a Float32Array, laid out as `start` is.
"use strict";

function createWave(gl, width, height, start) {
  const shader = glsl`#version 300 es
    precision highp float;
    uniform highp sampler2D cells;
    out vec4 next;

    void main() {
      // TODO: one step for the cell at gl_FragCoord.
      next = vec4(0.0);
    }
  `;

  // TODO: build the program, make two textures with a framebuffer each, and delete the next line.
  not_started();

  function step(count, water) {
    // TODO: one draw for each step. The cells stay on the GPU.
  }

  function texture() {
    // TODO
  }

  function read() {
    // TODO: gl.readPixels() reads from the framebuffer that is bound.
  }

  return { step, texture, read };
}
