// The image stays top row first and the shader turns it; the sampler clamps; two sweeps a square.
function createFilter(gl) {
  const sweep = (statement) => glsl`
    for (float j = 0.0; j <= brush.x; ++j) for (float i = 0.0; i <= brush.x; ++i) {
      vec3 colour = textureLod(photo, vec2(uv.x, 1.0 - uv.y) + stride * vec2(i, j), 0.0).rgb;
      ${statement};
    }`;
  const program = buildProgram(gl, glsl`
    #version 300 es
    precision highp float;
    uniform highp sampler2D photo;
    uniform vec2 brush;
    in vec2 uv;
    out vec4 result;
    void main() {
      float share = 1.0 / ((brush.x + 1.0) * (brush.x + 1.0));
      result = vec4(0);
      for (int square = 0; square < 4; ++square) {
        vec2 stride = (2.0 * vec2(square % 2, square / 2) - 1.0) / vec2(textureSize(photo, 0));
        vec3 mean = vec3(0);
        float variance = 0.0;
        ${sweep("mean += share * colour")}
        ${sweep("variance += share * dot(colour - mean, colour - mean)")}
        result += vec4(mean, 1) * exp(-brush.y * log(1.0 + 1000.0 * variance));
      }
      result /= result.a;
    }`);
  let photo = null;
  return {
    load({ width, height, data }) {
      gl.deleteTexture(photo);
      photo = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, photo);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    },
    draw({ radius, sharpness }) {
      targetCanvas(gl);
      gl.useProgram(program);
      gl.activeTexture(gl.TEXTURE3);
      gl.bindTexture(gl.TEXTURE_2D, photo);
      gl.uniform1i(gl.getUniformLocation(program, "photo"), 3);
      gl.uniform2f(gl.getUniformLocation(program, "brush"), radius, sharpness);
      drawFullScreen(gl);
    },
  };
}
