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

    // BEGIN SOLUTION
    //| void main() {
    //|   // TODO: start by copying the image with texelFetch(), and then add the squares.
    //|   pixel = vec4(0.0, 0.0, 0.0, 1.0);
    //| }
    uniform int radius;
    uniform float sharpness;

    vec3 colourAt(ivec2 place) {
      return texelFetch(image, clamp(place, ivec2(0), textureSize(image, 0) - 1), 0).rgb;
    }

    // The square's weight times its mean, and in the fourth place its weight.
    vec4 weighSquare(ivec2 corner, ivec2 direction) {
      vec3 sum = vec3(0.0);
      float squares = 0.0;
      for (int y = 0; y <= radius; ++y) {
        for (int x = 0; x <= radius; ++x) {
          vec3 colour = colourAt(corner + direction * ivec2(x, y));
          sum += colour;
          squares += dot(colour, colour);
        }
      }
      float count = float((radius + 1) * (radius + 1));
      vec3 mean = sum / count;
      float variance = max(squares / count - dot(mean, mean), 0.0);
      return vec4(mean, 1.0) / pow(1.0 + 1000.0 * variance, sharpness);
    }

    void main() {
      ivec2 here = ivec2(gl_FragCoord.xy);
      vec4 total = weighSquare(here, ivec2(1, 1)) + weighSquare(here, ivec2(-1, 1)) +
                   weighSquare(here, ivec2(1, -1)) + weighSquare(here, ivec2(-1, -1));
      pixel = vec4(total.rgb / total.a, 1.0);
    }
    // END SOLUTION
  `;

  // BEGIN SOLUTION
  //| // TODO: build the program, create a texture, and delete the next line.
  //| not_started();
  const program = buildProgram(gl, shader);
  const uniform = (name) => gl.getUniformLocation(program, name);
  const texture = gl.createTexture();
  // END SOLUTION

  function load(image) {
    // BEGIN SOLUTION
    //| // TODO: copy the image into the texture.
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);  // A texture's rows run from the bottom.
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    // END SOLUTION
  }

  function draw(brush) {
    // BEGIN SOLUTION
    //| // TODO: bind the texture to a unit, tell the shader which, and draw.
    targetCanvas(gl);
    gl.useProgram(program);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1i(uniform("image"), 0);
    gl.uniform1i(uniform("radius"), brush.radius);
    gl.uniform1f(uniform("sharpness"), brush.sharpness);
    drawFullScreen(gl);
    // END SOLUTION
  }

  return { load, draw };
}
