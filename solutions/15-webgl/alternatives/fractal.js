// A quad from a vertex buffer, whose corners carry z; the polynomial and its derivative as products;
// and plain strings at the top of the file.
const cornerShader = `#version 300 es
  layout(location = 0) in vec2 corner;
  uniform vec4 window;
  out vec2 start;
  void main() {
    start = window.xy + corner * window.zw;
    gl_Position = vec4(corner, 0, 1);
  }`;

const basinShader = `#version 300 es
  precision highp float;
  struct Root { vec2 place; vec3 colour; };
  uniform Root roots[6];
  uniform ivec2 counts;
  in vec2 start;
  out vec4 pixel;
  vec2 times(vec2 a, vec2 b) { return mat2(a, -a.y, a.x) * b; }
  void main() {
    pixel = vec4(0);
    vec2 z = start;
    float shade = 1.0;
    for (int left = counts.y; left > 0; --left, shade *= 0.93) {
      vec2 value = vec2(1, 0), slope = vec2(0);
      for (int k = 0; k < counts.x; ++k) {
        vec2 away = z - roots[k].place;
        if (dot(away, away) < 1e-4) {
          pixel.rgb = shade * roots[k].colour;
          return;
        }
        slope = times(slope, away) + value;
        value = times(value, away);
      }
      z -= times(value, normalize(slope) * vec2(1, -1)) / length(slope);
    }
  }`;

class Basins {
  constructor(gl) {
    this.gl = gl;
    this.program = buildProgram(gl, basinShader, cornerShader);
    this.quad = gl.createVertexArray();
    gl.bindVertexArray(this.quad);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  draw({ centre, scale, roots, colours, limit }) {
    const { gl } = this;
    const { width, height } = gl.canvas;
    const at = (name) => gl.getUniformLocation(this.program, name);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, width, height);
    gl.useProgram(this.program);
    gl.uniform4f(at("window"), ...centre, (scale * width) / 2, (scale * height) / 2);
    gl.uniform2iv(at("counts"), [roots.length / 2, limit]);
    for (let k = 0; k < roots.length / 2; ++k) {
      gl.uniform2fv(at(`roots[${k}].place`), roots.subarray(2 * k, 2 * k + 2));
      gl.uniform3fv(at(`roots[${k}].colour`), colours, 3 * k, 3);
    }
    gl.bindVertexArray(this.quad);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}

const createFractal = (gl) => new Basins(gl);
