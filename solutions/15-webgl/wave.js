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

    // BEGIN SOLUTION
    //| void main() {
    //|   // TODO: one step for the cell at gl_FragCoord.
    //|   next = vec4(0.0);
    //| }
    uniform float stiffness;
    uniform float drag;

    float levelAt(ivec2 place) {
      return texelFetch(cells, clamp(place, ivec2(0), textureSize(cells, 0) - 1), 0).r;
    }

    void main() {
      ivec2 here = ivec2(gl_FragCoord.xy);
      vec4 cell = texelFetch(cells, here, 0);
      float pull = levelAt(here + ivec2(1, 0)) + levelAt(here - ivec2(1, 0)) +
                   levelAt(here + ivec2(0, 1)) + levelAt(here - ivec2(0, 1)) - 4.0 * cell.r;
      float velocity = (cell.g + stiffness * pull) * (1.0 - drag);
      next = cell.b > 0.5 ? vec4(0.0, 0.0, 1.0, 0.0) : vec4(cell.r + velocity, velocity, 0.0, 0.0);
    }
    // END SOLUTION
  `;

  // BEGIN SOLUTION
  //| // TODO: build the program, make two textures with a framebuffer each, and delete the next line.
  //| not_started();
  const program = buildProgram(gl, shader);
  const uniform = (name) => gl.getUniformLocation(program, name);

  function makeGrid(cells) {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, cells);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  }

  // A draw cannot read the texture that it writes, so two take turns.
  let present = makeGrid(start);
  let spare = makeGrid(null);
  // END SOLUTION

  function step(count, water) {
    // BEGIN SOLUTION
    //| // TODO: one draw for each step. The cells stay on the GPU.
    gl.useProgram(program);
    gl.viewport(0, 0, width, height);
    gl.activeTexture(gl.TEXTURE0);
    gl.uniform1i(uniform("cells"), 0);
    gl.uniform1f(uniform("stiffness"), water.stiffness);
    gl.uniform1f(uniform("drag"), water.drag);
    for (let i = 0; i < count; ++i) {
      gl.bindTexture(gl.TEXTURE_2D, present.texture);
      gl.bindFramebuffer(gl.FRAMEBUFFER, spare.framebuffer);
      drawFullScreen(gl);
      [present, spare] = [spare, present];
    }
    // END SOLUTION
  }

  function texture() {
    // BEGIN SOLUTION
    //| // TODO
    return present.texture;
    // END SOLUTION
  }

  function read() {
    // BEGIN SOLUTION
    //| // TODO: gl.readPixels() reads from the framebuffer that is bound.
    const cells = new Float32Array(4 * width * height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, present.framebuffer);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, cells);
    return cells;
    // END SOLUTION
  }

  return { step, texture, read };
}
