// One framebuffer, whose attachment changes; texture() that clamps; differences for the pull.
function createWave(gl, width, height, start) {
  const program = buildProgram(gl, `#version 300 es
    precision highp float;
    uniform highp sampler2D old;
    uniform vec2 water;
    in vec2 uv;
    out vec4 cell;
    void main() {
      cell = texture(old, uv);
      vec4 around = vec4(textureOffset(old, uv, ivec2(1, 0)).x, textureOffset(old, uv, ivec2(-1, 0)).x,
                         textureOffset(old, uv, ivec2(0, 1)).x, textureOffset(old, uv, ivec2(0, -1)).x);
      cell.y += dot(around - cell.x, water.xxxx);
      cell.y -= water.y * cell.y;
      cell.x += cell.y;
      cell.xy *= 1.0 - cell.z;
    }`);
  const textures = [0, 1].map(() => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.FLOAT, start);
    for (const which of ["MIN", "MAG"]) {
      gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${which}_FILTER`], gl.NEAREST);
    }
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  });
  const framebuffer = gl.createFramebuffer();
  let steps = 0;
  const texture = () => textures[steps % 2];

  function attachPresent() {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture(), 0);
  }

  function step(count, { stiffness, drag }) {
    while (count-- > 0) {
      gl.useProgram(program);
      gl.uniform2f(gl.getUniformLocation(program, "water"), stiffness, drag);
      gl.activeTexture(gl.TEXTURE0);
      gl.bindTexture(gl.TEXTURE_2D, texture());
      ++steps;
      attachPresent();
      gl.viewport(0, 0, width, height);
      drawFullScreen(gl);
    }
  }

  function read() {
    const cells = new Float32Array(start.length);
    attachPresent();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, cells);
    return cells;
  }

  return { step, texture, read };
}
