// Lets the GPU blend the floats, through an extension and a sampler object.
function createWater(gl) {
  if (!gl.getExtension("OES_texture_float_linear")) throw new Error("floats cannot be blended here");
  const program = buildProgram(gl, glsl`#version 300 es
    precision highp float;
    uniform highp sampler2D cells, bed;
    uniform vec4 lightAndDepth;
    in vec2 uv;
    out vec4 pixel;
    void main() {
      vec3 one = vec3(1.0 / vec2(textureSize(cells, 0)), 0);
      vec3 n = normalize(vec3(texture(cells, uv - one.xz).x - texture(cells, uv + one.xz).x,
                              texture(cells, uv - one.zy).x - texture(cells, uv + one.zy).x, 2));
      float facing = dot(n, lightAndDepth.xyz);
      pixel = texture(bed, uv + lightAndDepth.w * n.xy) * mix(0.4, 1.0, max(facing, 0.0));
      pixel += 0.6 * pow(max(2.0 * facing * n.z - lightAndDepth.z, 0.0), 30.0);
      pixel += (vec4(0.15, 0.17, 0.22, 1) - pixel) * texture(cells, uv).z;
    }`);
  const smooth = gl.createSampler();
  gl.samplerParameteri(smooth, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.samplerParameteri(smooth, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.samplerParameteri(smooth, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return {
    draw(scene) {
      gl.useProgram(program);
      ["bed", "cells"].forEach((name, i) => {
        gl.activeTexture(gl.TEXTURE4 + i);
        gl.bindTexture(gl.TEXTURE_2D, scene[name]);
        gl.bindSampler(4 + i, smooth);
        gl.uniform1i(gl.getUniformLocation(program, name), 4 + i);
      });
      gl.uniform4f(gl.getUniformLocation(program, "lightAndDepth"), ...scene.light, scene.depth);
      targetCanvas(gl);
      drawFullScreen(gl);
    },
  };
}
