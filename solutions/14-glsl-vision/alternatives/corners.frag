#version 430 core
// Filtered reads at the texels' centres, a matrix, and its trace and determinant.
uniform sampler2D gradient;
in vec2 uv;
out vec4 score;

void main() {
  mat2 m = mat2(0);
  for (int i = 0; i < 25; ++i) {
    vec2 g = texture(gradient, uv + vec2(i / 5 - 2, i % 5 - 2) / textureSize(gradient, 0)).rg;
    m += outerProduct(g, g) * 0.04;
  }
  float trace = m[0][0] + m[1][1];
  float gap = sqrt(abs(trace * trace - 4 * determinant(m)));
  score = vec4(sqrt(abs(trace - gap) / 2));
}
