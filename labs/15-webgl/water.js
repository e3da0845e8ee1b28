// Task 4: make the cells look like water, on a canvas of any size.
//
// createWater(gl) returns { draw(scene) }. draw() stretches the pool over the whole canvas.
//   scene.cells  an RGBA32F texture of at least 1 x 1, as in task 3. Its filter is NEAREST.
//   scene.bed    a picture of the pool's bed: a texture that is LINEAR and clamped already
//   scene.light  [x, y, z]: a unit vector towards the sun. z points out of the screen.
//   scene.depth  how far the water bends the view
//
// At a pixel's centre, uv is its place on the canvas, from 0 to 1, and p is uv times the pool's size.
// cell(p) blends the four nearest cells bilinearly. Cell (i, j) has its CENTRE at (i + 0.5, j + 0.5),
// and beyond the edge the nearest cell stands in.
//   slope.x = (the level of cell(p + (1, 0)) - the level of cell(p - (1, 0))) / 2, and y likewise
//   normal  = the unit vector along (-slope.x, -slope.y, 1)
//   ground  = the bed's colour at uv + depth * normal.xy
//   glint   = max(the z of reflect(-light, normal), 0)^30
//   colour  = ground * (0.4 + 0.6 max(normal . light, 0)) + 0.6 glint
// The pixel is mix(colour, (0.15, 0.17, 0.22), the wall of cell(p)).
"use strict";

function createWater(gl) {
  const shader = glsl`#version 300 es
    precision highp float;
    uniform highp sampler2D cells;
    uniform highp sampler2D bed;
    in vec2 uv;
    out vec4 pixel;

    void main() {
      // TODO: write cell(p) first, and look at its level as a shade of grey.
      pixel = vec4(0.0, 0.0, 0.0, 1.0);
    }
  `;

  // TODO: build the program, and delete the next line.
  not_started();

  function draw(scene) {
    // TODO: two textures need two units.
  }

  return { draw };
}
