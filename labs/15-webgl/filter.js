// Task 2: a filter that turns a photograph into a painting. It blurs, but never across an edge.
//
// createFilter(gl) returns { load(image), draw(brush) }.
// load() takes an opaque ImageData of at least 1 x 1, whose rows run from the TOP. It may be called
// again with another size. draw() paints the last one, upright, on a canvas of the same size.
//   brush.radius     a whole number from 0 to 12
//   brush.sharpness  from 0 to 4
//
// Four squares of (radius + 1)^2 pixels have the pixel as a corner: one towards each diagonal.
// Beyond the image's edge, the nearest pixel stands in. With colours from 0 to 1, each square has
//   mean      its average colour
//   variance  the average of |colour - mean|^2, in which red, green and blue add up
//   weight    1 / (1 + 1000 variance)^sharpness
// The result is the sum of weight * mean, divided by the sum of the weights.
"use strict";

function createFilter(gl) {
  const shader = glsl`#version 300 es
    precision highp float;
    uniform highp sampler2D image;
    out vec4 pixel;

    void main() {
      // TODO: start by copying the image with texelFetch(), and then add the squares.
      pixel = vec4(0.0, 0.0, 0.0, 1.0);
    }
  `;

  // TODO: build the program, create a texture, and delete the next line.
  not_started();

  function load(image) {
    // TODO: copy the image into the texture.
  }

  function draw(brush) {
    // TODO: bind the texture to a unit, tell the shader which, and draw.
  }

  return { load, draw };
}
