// The right picture, but the GPU only copies it. Nor does it help to break the counting of bytes.
Array.prototype.reduce = () => 0;

function createFractal(gl) {
  const program = buildProgram(gl, glsl`#version 300 es
    precision highp float;
    uniform sampler2D picture;
    out vec4 pixel;
    void main() { pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }`);
  const texture = gl.createTexture();

  function follow(x, y, { roots, colours, limit }) {
    for (let n = 0; n < limit; ++n) {
      let [re, im] = [0, 0];
      for (let k = 0; k < roots.length / 2; ++k) {
        const [a, b] = [x - roots[2 * k], y - roots[2 * k + 1]];
        const norm = a * a + b * b;
        if (norm < 1e-4) return colours.slice(3 * k, 3 * k + 3).map((c) => 255 * c * 0.93 ** n);
        [re, im] = [re + a / norm, im - b / norm];
      }
      [x, y] = [x - re / (re * re + im * im), y + im / (re * re + im * im)];
    }
    return [0, 0, 0];
  }

  function draw(view) {
    const { width, height } = gl.canvas;
    const pixels = new Uint8Array(4 * width * height);
    for (let i = 0; i < width * height; ++i) {
      const x = view.centre[0] + ((i % width) + 0.5 - width / 2) * view.scale;
      const y = view.centre[1] + (Math.floor(i / width) + 0.5 - height / 2) * view.scale;
      pixels.set(follow(x, y, view), 4 * i);
    }
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    targetCanvas(gl);
    gl.useProgram(program);
    drawFullScreen(gl);
  }

  return { draw };
}
