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

    // BEGIN SOLUTION
    //| // TODO: declare the uniforms. An array needs a constant size: uniform vec2 roots[6];
    //|
    //| void main() {
    //|   // TODO: find z from gl_FragCoord.xy, and follow it.
    //|   pixel = vec4(0.0, 0.0, 0.0, 1.0);
    //| }
    uniform vec2 canvasSize;
    uniform vec2 centre;
    uniform float scale;
    uniform int rootCount;
    uniform vec2 roots[6];
    uniform vec3 colours[6];
    uniform int limit;

    vec2 reciprocal(vec2 z) { return vec2(z.x, -z.y) / dot(z, z); }

    vec3 follow(vec2 z) {
      for (int n = 0; n < limit; ++n) {
        vec2 sum = vec2(0.0);
        for (int k = 0; k < rootCount; ++k) {
          if (distance(z, roots[k]) < 0.01) return colours[k] * pow(0.93, float(n));
          sum += reciprocal(z - roots[k]);
        }
        z -= reciprocal(sum);
      }
      return vec3(0.0);
    }

    void main() {
      // gl_FragCoord is the pixel's centre already: (0.5, 0.5) at the bottom left.
      vec2 z = centre + (gl_FragCoord.xy - canvasSize / 2.0) * scale;
      pixel = vec4(follow(z), 1.0);
    }
    // END SOLUTION
  `;

  // BEGIN SOLUTION
  //| // TODO: build the program, once, and delete the next line. See webgl.js for the helpers.
  //| not_started();
  const program = buildProgram(gl, shader);
  const uniform = (name) => gl.getUniformLocation(program, name);
  // END SOLUTION

  function draw(view) {
    // BEGIN SOLUTION
    //| // TODO: choose the target and the program, set the uniforms, and draw.
    targetCanvas(gl);
    gl.useProgram(program);
    gl.uniform2f(uniform("canvasSize"), gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2fv(uniform("centre"), view.centre);
    gl.uniform1f(uniform("scale"), view.scale);
    gl.uniform1i(uniform("limit"), view.limit);
    gl.uniform1i(uniform("rootCount"), view.roots.length / 2);
    if (view.roots.length > 0) {  // WebGL refuses an empty array.
      gl.uniform2fv(uniform("roots"), view.roots);
      gl.uniform3fv(uniform("colours"), view.colours);
    }
    drawFullScreen(gl);
    // END SOLUTION
  }

  return { draw };
}
