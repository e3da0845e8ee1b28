// Runs in the page before a task's script. It keeps the real WebGL context to itself, and gives the
// task a stand-in that checks and counts each call. Its value is the `stage` of docs/webgl.md.
((watched) => {
  "use strict";

  const canvas = document.createElement("canvas");
  const real = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false,
                                             preserveDrawingBuffer: true });
  if (!real) throw new Error("it has no WebGL 2");
  if (!real.getExtension("EXT_color_buffer_float")) {
    throw new Error("it cannot draw into float textures");
  }

  let task = { name: "", text: "", lines: [] };
  let counters, warnings, firstFault, shaderBytes;

  // Faults.

  function lineOf(error) {
    const place = String(error?.stack).split(task.name + ":")[1];
    return parseInt(place, 10) || 0;
  }

  // It stays on record even if the task catches it.
  function fail(kind, message, advice = "", line = lineOf(new Error())) {
    firstFault ??= { kind, message, advice, line };
    throw new Error(message);
  }

  function faultFrom(thrown) {
    const line = lineOf(thrown);
    if (thrown?.name === "NotStarted") return { kind: "not-started", message: "not started", line };
    if (thrown?.name === "ShaderError") {
      return { kind: "compile-error", message: thrown.message.replaceAll("\0", "").trim(), line };
    }
    return { kind: "exception", message: "an exception was thrown: " + String(thrown), line,
             advice: line > 0 ? "" : "Compare the names of your functions, and what they return, " +
                                     "with the contract at the top of the file." };
  }

  function checkShader(shader) {
    if (real.getShaderParameter(shader, real.COMPILE_STATUS)) return;
    const log = real.getShaderInfoLog(shader).replaceAll("\0", "").trim();
    const [, number, message] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? ["", 0, log];
    const source = real.getShaderSource(shader);
    // Without #line, the numbers are the string's own, so look for its text in the file.
    const line = source.includes("#line ") ? Number(number) : fileLineOf(source, Number(number));
    fail("compile-error", "a shader does not compile: " + message,
         log.split("ERROR: ").length > 2 ? "More errors follow. Fix this one first." : "",
         line || lineOf(new Error()));
  }

  function fileLineOf(source, number) {
    const start = task.text.indexOf(source);
    if (start >= 0) return task.text.slice(0, start).split("\n").length + number - 1;
    const text = source.split("\n")[number - 1]?.trim();
    return text ? task.lines.indexOf(text) + 1 : 0;
  }

  function checkProgram(program) {
    if (real.getProgramParameter(program, real.LINK_STATUS)) return;
    const log = real.getProgramInfoLog(program).replaceAll("\0", "").trim();
    fail("compile-error", "the shaders do not link: " + log);
  }

  // WebGL ignores a uniform that is not there. That is usual if the compiler dropped it.
  function checkUniform(program, name) {
    const words = sourcesOf.get(program)?.split(/\W+/);
    if (!words || words.includes(String(name).split(/\W/)[0]) || warnings.length >= 8) return;
    warnings.push({ kind: "unknown-uniform", line: lineOf(new Error()),
                    message: `the shaders have no uniform \`${name}\`, so setting it does nothing`,
                    advice: "Check its spelling." });
  }

  // A texture that cannot be filtered as it asks reads as black, and WebGL reports no error.
  function checkSamplers() {
    const program = real.getParameter(real.CURRENT_PROGRAM);
    if (!program) return;
    const active = real.getParameter(real.ACTIVE_TEXTURE);
    for (const { name, location } of samplersOf.get(program) ?? []) {
      const unit = real.getUniform(program, location);
      real.activeTexture(real.TEXTURE0 + unit);
      const problem = problemOfBoundTexture();
      real.activeTexture(active);
      if (problem) {
        fail("webgl-error", `\`${name}\` reads only black from texture unit ${unit}`, problem);
      }
    }
  }

  function problemOfBoundTexture() {
    const texture = real.getParameter(real.TEXTURE_BINDING_2D);
    if (!texture) {
      return "No texture is bound to that unit. Before each draw, choose the unit with " +
             "gl.activeTexture(), and then bind the texture.";
    }
    const sampler = real.getParameter(real.SAMPLER_BINDING);
    const [min, mag] = [real.TEXTURE_MIN_FILTER, real.TEXTURE_MAG_FILTER].map((filter) =>
      sampler ? real.getSamplerParameter(sampler, filter)
              : real.getTexParameter(real.TEXTURE_2D, filter));
    const { hasLevels, isFloat } = storageOf.get(texture) ?? { hasLevels: true };
    const unblended = [real.NEAREST, real.NEAREST_MIPMAP_NEAREST];
    if (!hasLevels && min !== real.NEAREST && min !== real.LINEAR &&
        real.getTexParameter(real.TEXTURE_2D, real.TEXTURE_MAX_LEVEL) > 0) {
      return "The texture has no mipmaps, and a new one expects them. Set TEXTURE_MIN_FILTER.";
    }
    if (isFloat && !blendsFloats && !(unblended.includes(min) && unblended.includes(mag))) {
      return "Float textures cannot be blended. Set TEXTURE_MIN_FILTER and TEXTURE_MAG_FILTER " +
             "to NEAREST.";
    }
    return "";
  }

  // What is known of the task's objects.

  const objects = new WeakSet();
  const sourcesOf = new WeakMap();
  const samplersOf = new WeakMap();
  const storageOf = new WeakMap();
  let blendsFloats = false;

  function noteProgram(program) {
    const shaders = real.getAttachedShaders(program);
    sourcesOf.set(program, shaders.map((shader) => real.getShaderSource(shader)).join("\n"));
    const count = real.getProgramParameter(program, real.ACTIVE_UNIFORMS);
    samplersOf.set(program, Array.from({ length: count }, (_, i) => real.getActiveUniform(program, i))
      .filter(({ type }) => type === real.SAMPLER_2D)
      .map(({ name }) => ({ name, location: real.getUniformLocation(program, name) })));
  }

  function noteStorage(hasLevels, format) {
    const texture = real.getParameter(real.TEXTURE_BINDING_2D);
    const isFloat = [real.R32F, real.RG32F, real.RGB32F, real.RGBA32F].includes(format);
    if (texture) storageOf.set(texture, { hasLevels, isFloat });
  }

  const afterwards = {
    compileShader: checkShader,
    linkProgram(program) {
      checkProgram(program);
      noteProgram(program);
    },
    texImage2D: (target, level, format, width, height) =>
      noteStorage(level > 0 || width * height === 1, format),
    texStorage2D: (target, levels, format) => noteStorage(true, format),
    generateMipmap: () => noteStorage(true),
  };

  // Counting.

  const getter = (prototype, name) => Object.getOwnPropertyDescriptor(prototype, name).get;
  const typedArray = Object.getPrototypeOf(Int8Array.prototype);
  const byteLength = getter(typedArray, "byteLength");
  const imageData = getter(ImageData.prototype, "data");

  // A canvas or the like may hold any amount.
  function bytesOf(value) {
    if (Object(value) !== value || objects.has(value)) return 0;
    if (Array.isArray(value)) return 4 * value.length;
    for (const bytes of [() => byteLength.call(value), () => byteLength.call(imageData.call(value)),
                         () => getter(ArrayBuffer.prototype, "byteLength").call(value)]) {
      try {
        return bytes();
      } catch {
        // It is of another type.
      }
    }
    return 1 << 20;
  }

  // Pixels could travel as a shader's constants, so text that the file does not hold is an upload.
  function sourceBytes(source) {
    const foreign = source.split("\n").map((line) => line.trim())
      .filter((line) => !task.text.includes(line)).join("");
    const spare = Math.max(0, 2 * task.text.length - shaderBytes);
    shaderBytes += source.length;
    return Math.max(foreign.length, source.length - spare);
  }

  const draws = /^(draw(Arrays|Elements|Range)|blitFramebuffer|copyTex)/;
  const allocates = /^(create(Texture|Framebuffer|Buffer)|texImage|texStorage|bufferData)/;
  const readsBack = /^(readPixels|getBufferSubData)/;
  const carriesNumbers = /^(uniform|vertexAttribI?\d|clear|draw|blendColor|scissor|viewport|copy|blit)/;

  function count(name, values) {
    let bytes = values.reduce((sum, value) => sum + bytesOf(value), 0);
    if (carriesNumbers.test(name)) bytes += 4 * values.length;
    if (name === "shaderSource") bytes += sourceBytes(String(values[1]));
    counters[readsBack.test(name) ? "device_to_host_bytes" : "host_to_device_bytes"] += bytes;
    if (draws.test(name)) counters.draw_calls += 1;
    if (allocates.test(name)) counters.allocations += 1;
    if (name === "linkProgram") counters.programs_built += 1;
  }

  // The stand-in.

  const errorNames = { 0x500: "INVALID_ENUM", 0x501: "INVALID_VALUE", 0x502: "INVALID_OPERATION",
                       0x505: "OUT_OF_MEMORY", 0x506: "INVALID_FRAMEBUFFER_OPERATION" };

  // The others have functions of their own, whose calls would not be seen.
  const extensions = ["EXT_color_buffer_float", "EXT_color_buffer_half_float", "EXT_float_blend",
                      "EXT_texture_filter_anisotropic", "OES_texture_float_linear"];

  function watchedCall(name, given) {
    const values = given.map((value) => (Array.isArray(value) ? Array.from(value) : value));
    if (name === "getExtension") {
      if (!extensions.includes(values[0])) return null;
      blendsFloats ||= values[0] === "OES_texture_float_linear";
    }
    count(name, values);
    if (/^draw(Arrays|Elements|Range)/.test(name)) checkSamplers();
    const result = real[name](...values);
    if (/^(create|fenceSync|getUniformLocation)/.test(name) && result) objects.add(result);
    const error = real.getError();
    if (error) fail("webgl-error", `${name} failed with ${errorNames[error] ?? "a lost context"}`);
    afterwards[name]?.(...values);
    if (name === "getUniformLocation" && !result) checkUniform(...values);
    return result;
  }

  function makeStandIn() {
    const standIn = {
      get drawingBufferWidth() { return real.drawingBufferWidth; },
      get drawingBufferHeight() { return real.drawingBufferHeight; },
      canvas: { get width() { return canvas.width; }, get height() { return canvas.height; } },
    };
    const members = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
    for (const [name, { value }] of Object.entries(members)) {
      if (typeof value === "number") standIn[name] = value;
      if (typeof value === "function") standIn[name] = (...values) => watchedCall(name, values);
    }
    return standIn;
  }

  // A task shares the language's objects with this script, and must not be able to change them.
  function lockBuiltIns() {
    for (const name of ["Object", "Function", "Array", "String", "Number", "RegExp", "Math", "Symbol",
                        "WeakMap", "WeakSet", "ArrayBuffer", "Uint8Array", "Uint8ClampedArray",
                        "Float32Array", "ImageData", "WebGL2RenderingContext", "HTMLCanvasElement",
                        "atob", "btoa"]) {
      const value = globalThis[name];
      Object.defineProperty(globalThis, name, { value, writable: false, configurable: false });
      Object.freeze(value);
      Object.freeze(value.prototype);
    }
    const iterator = Object.getPrototypeOf([].values());
    [typedArray, iterator, Object.getPrototypeOf(iterator)].forEach(Object.freeze);
  }

  const gl = watched ? makeStandIn() : real;
  const kept = {};
  const reader = real.createFramebuffer();

  function readPixels(framebuffer, width, height, type, pixels) {
    real.bindFramebuffer(real.READ_FRAMEBUFFER, framebuffer);
    real.bindBuffer(real.PIXEL_PACK_BUFFER, null);
    real.readPixels(0, 0, width, height, real.RGBA, type, pixels);
    return pixels;
  }

  function requireFloatTexture(width, height) {
    if (!real.getError()) return;
    fail("wrong-result", `the texture is not one of ${width} x ${height} in the format RGBA32F`);
  }

  const stage = {
    get width() { return canvas.width; },

    setTask(name, text) {
      task = { name, text, lines: text.split("\n").map((line) => line.trim()) };
    },

    attempt(statements) {
      counters = { draw_calls: 0, programs_built: 0, allocations: 0, host_to_device_bytes: 0,
                   device_to_host_bytes: 0 };
      [warnings, firstFault, shaderBytes] = [[], null, 0];
      let value = "";
      try {
        value = String(statements(stage, gl, kept) ?? "");
      } catch (thrown) {
        firstFault ??= faultFrom(thrown);
      }
      return { value, fault: firstFault, counters, warnings };
    },

    decode: (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer,

    encode(array) {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      let text = "";
      for (let i = 0; i < bytes.length; i += 8192) {
        text += String.fromCharCode.apply(null, bytes.subarray(i, i + 8192));
      }
      return btoa(text);
    },

    // Gives the canvas a size, and a colour that shows what was not drawn.
    resize(width, height) {
      [canvas.width, canvas.height] = [width, height];
      real.bindFramebuffer(real.FRAMEBUFFER, null);
      real.clearBufferfv(real.COLOR, 0, [1, 0, 1, 1]);
    },

    // Leaves the context as other code on a page might.
    disturb() {
      real.useProgram(null);
      real.bindFramebuffer(real.FRAMEBUFFER, reader);
      real.viewport(0, 0, 1, 1);
      for (let unit = 0; unit < 8; ++unit) {
        real.activeTexture(real.TEXTURE0 + unit);
        real.bindTexture(real.TEXTURE_2D, null);
      }
    },

    // From a Float32Array, unfiltered; or from an ImageData, whose first row is put at the bottom.
    texture(width, height, values) {
      const texture = real.createTexture();
      const isFloat = values instanceof Float32Array;
      objects.add(texture);
      real.bindTexture(real.TEXTURE_2D, texture);
      real.texStorage2D(real.TEXTURE_2D, 1, isFloat ? real.RGBA32F : real.RGBA8, width, height);
      noteStorage(true, isFloat ? real.RGBA32F : real.RGBA8);
      for (const filter of [real.TEXTURE_MIN_FILTER, real.TEXTURE_MAG_FILTER]) {
        real.texParameteri(real.TEXTURE_2D, filter, isFloat ? real.NEAREST : real.LINEAR);
      }
      for (const wrap of [real.TEXTURE_WRAP_S, real.TEXTURE_WRAP_T]) {
        real.texParameteri(real.TEXTURE_2D, wrap, real.CLAMP_TO_EDGE);
      }
      stage.write(texture, width, height, isFloat ? values : values.data);
      return texture;
    },

    write(texture, width, height, values) {
      const flipped = real.getParameter(real.UNPACK_FLIP_Y_WEBGL);
      real.pixelStorei(real.UNPACK_FLIP_Y_WEBGL, false);
      real.bindTexture(real.TEXTURE_2D, texture);
      real.texSubImage2D(real.TEXTURE_2D, 0, 0, 0, width, height, real.RGBA,
                         values instanceof Float32Array ? real.FLOAT : real.UNSIGNED_BYTE, values);
      real.pixelStorei(real.UNPACK_FLIP_Y_WEBGL, flipped);
      requireFloatTexture(width, height);
    },

    readTexture(texture, width, height) {
      if (!(texture instanceof WebGLTexture)) {
        fail("wrong-result", "a WebGL texture was expected, and not " + String(texture));
      }
      real.bindFramebuffer(real.READ_FRAMEBUFFER, reader);
      const attach = (what) => real.framebufferTexture2D(
        real.READ_FRAMEBUFFER, real.COLOR_ATTACHMENT0, real.TEXTURE_2D, what, 0);
      attach(texture);
      const values = readPixels(reader, width, height, real.FLOAT,
                                new Float32Array(4 * width * height));
      attach(null);
      requireFloatTexture(width, height);
      return values;
    },

    readCanvas: (width = canvas.width, height = canvas.height) =>
      readPixels(null, width, height, real.UNSIGNED_BYTE, new Uint8Array(4 * width * height)),

    // Returns when all that was drawn is done, which gl.finish() does not in Chromium.
    finish() {
      stage.readCanvas(1, 1);
    },

    renderer: () => real.getParameter(
      real.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? real.RENDERER),
  };

  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "default-src 'none'; script-src 'unsafe-eval'";
  document.head.append(policy);
  if (watched) lockBuiltIns();
  return stage;
})
