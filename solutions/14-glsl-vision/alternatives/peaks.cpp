// A compute shader, run twice: for each block's highest score, and for a pixel that has it.
#include "vision.hpp"

struct WithAtomics : Peaks {
  gl::Program program{gl::compute_shader(R"(#version 430 core
    layout(local_size_x = 8, local_size_y = 8) in;
    layout(binding = 0) uniform sampler2D scores;
    layout(std430, binding = 0) buffer Blocks { int words[]; };
    uniform int block, columns, step;
    void main() {
      ivec2 p = ivec2(gl_GlobalInvocationID.xy), size = textureSize(scores, 0);
      if (p.x >= size.x || p.y >= size.y) return;
      float score = texelFetch(scores, p, 0).r;
      if (score <= 0) return;
      for (int i = 0; i < 9; ++i) {
        ivec2 other = clamp(p + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1);
        if (texelFetch(scores, other, 0).r > score) return;
      }
      int at = 2 * (p.y / block * columns + p.x / block);
      if (step == 0) {
        atomicMax(words[at], floatBitsToInt(score));
      } else if (words[at] == floatBitsToInt(score)) {
        atomicMax(words[at + 1], p.y * size.x + p.x);
      }
    })")};

  std::vector<Peak> find(const gl::Target& scores, int block) override {
    struct Best {
      float score;
      int pixel;
    };
    const int width = scores.width();
    const int columns = (width + block - 1) / block;
    std::vector<Best> blocks(columns * ((scores.height() + block - 1) / block));
    const GLsizeiptr bytes = blocks.size() * sizeof(Best);
    const gl::Buffer buffer;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, nullptr, GL_STREAM_READ);
    glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32F, GL_RED, GL_FLOAT, nullptr);
    glBindTexture(GL_TEXTURE_2D, scores.texture());
    program.use();
    program.set("block", block);
    program.set("columns", columns);
    for (const int step : {0, 1}) {
      program.set("step", step);
      glDispatchCompute((width + 7) / 8, (scores.height() + 7) / 8, 1);
      glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, blocks.data());
    std::vector<Peak> peaks;
    for (const Best& best : blocks) {
      if (best.score > 0) peaks.push_back({best.pixel % width, best.pixel / width, best.score});
    }
    return peaks;
  }
};

std::unique_ptr<Peaks> make_peaks() { return std::make_unique<WithAtomics>(); }
