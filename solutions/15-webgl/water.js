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

    // BEGIN SOLUTION
    //| void main() {
    //|   // TODO: write cell(p) first, and look at its level as a shade of grey.
    //|   pixel = vec4(0.0, 0.0, 0.0, 1.0);
    //| }
    uniform vec3 light;
    uniform float depth;

    vec4 fetch(ivec2 place) {
      return texelFetch(cells, clamp(place, ivec2(0), textureSize(cells, 0) - 1), 0);
    }

    // Not every GPU can blend float textures, so this does it by hand.
    vec4 cell(vec2 p) {
      vec2 fromCentres = p - 0.5;
      ivec2 low = ivec2(floor(fromCentres));
      vec2 share = fract(fromCentres);
      return mix(mix(fetch(low), fetch(low + ivec2(1, 0)), share.x),
                 mix(fetch(low + ivec2(0, 1)), fetch(low + ivec2(1, 1)), share.x), share.y);
    }

    float slopeAlong(vec2 p, vec2 axis) { return (cell(p + axis).r - cell(p - axis).r) / 2.0; }

    void main() {
      vec2 p = uv * vec2(textureSize(cells, 0));
      vec2 slope = vec2(slopeAlong(p, vec2(1, 0)), slopeAlong(p, vec2(0, 1)));
      vec3 normal = normalize(vec3(-slope, 1.0));
      vec3 ground = texture(bed, uv + depth * normal.xy).rgb;
      float glint = pow(max(reflect(-light, normal).z, 0.0), 30.0);
      vec3 colour = ground * (0.4 + 0.6 * max(dot(normal, light), 0.0)) + 0.6 * glint;
      pixel = vec4(mix(colour, vec3(0.15, 0.17, 0.22), cell(p).b), 1.0);
    }
    // END SOLUTION
  `;

  // BEGIN SOLUTION
  //| // TODO: build the program, and delete the next line.
  //| not_started();
  const program = buildProgram(gl, shader);
  const uniform = (name) => gl.getUniformLocation(program, name);

  function bindSampler(name, unit, texture) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1i(uniform(name), unit);
  }
  // END SOLUTION

  function draw(scene) {
    // BEGIN SOLUTION
    //| // TODO: two textures need two units.
    targetCanvas(gl);
    gl.useProgram(program);
    bindSampler("cells", 0, scene.cells);
    bindSampler("bed", 1, scene.bed);
    gl.uniform3fv(uniform("light"), scene.light);
    gl.uniform1f(uniform("depth"), scene.depth);
    drawFullScreen(gl);
    // END SOLUTION
  }

  return { draw };
}
