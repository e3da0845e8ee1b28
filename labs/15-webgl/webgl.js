// What every task may call. The page and the tests load this file before yours.
"use strict";

// Makes the task show as "not started". Delete the call when you begin.
function not_started() {
  throw Object.assign(new Error("not started"), { name: "NotStarted" });
}

// The file and line, outside this file, from which an error came: { file, line }, or null.
function placeOf(error) {
  for (const [, file, line] of String(error?.stack).matchAll(/([\w-]+\.js):(\d+):\d+/g)) {
    if (file !== "webgl.js") return { file, line: Number(line) };
  }
  return null;
}

// Write glsl`...` for a shader. It gives the same text, with #line directives, so that the
// compiler's messages count lines as your editor does.
function glsl(parts, ...values) {
  const newlines = (text) => text.split("\n").length - 1;
  const first = placeOf(new Error())?.line ?? 1;
  let line = first;
  let text = "";
  parts.forEach((part, i) => {
    const value = i < values.length ? String(values[i]) : "";
    line += newlines(part);
    text += part + (newlines(value) > 0 ? `${value}\n#line ${line}\n` : value);
  });
  // Nothing may come before #version, not even an empty line.
  const version = /^\s*#version.*\n/.exec(text)?.[0] ?? "";
  return `${version.trim()}\n#line ${first + newlines(version)}\n${text.slice(version.length)}`;
}

// One triangle that covers the viewport. `uv` runs from (0, 0) at the bottom left to (1, 1).
const fullScreenShader = `#version 300 es
  out vec2 uv;
  void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
  }`;

// Compiles and links a program. Throws a ShaderError, whose message is the compiler's log.
function buildProgram(gl, fragmentSource, vertexSource = fullScreenShader) {
  const complain = (log) => Object.assign(new Error(log), { name: "ShaderError" });
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexSource],
                                [gl.FRAGMENT_SHADER, fragmentSource]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw complain(gl.getShaderInfoLog(shader));
    }
    gl.attachShader(program, shader);
    gl.deleteShader(shader);  // It lasts as long as the program does.
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw complain(gl.getProgramInfoLog(program));
  }
  return program;
}

// Runs the current program's fragment shader once for each pixel of the viewport.
function drawFullScreen(gl) {
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}

// Directs drawing to the whole canvas. WebGL does not move the viewport when a canvas is resized.
function targetCanvas(gl) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
}
