#version 430 core
// Skips what lies outside the picture, and turns the circle's normal with a matrix.
uniform sampler2D gradient;
uniform bool wants_lines;
uniform ivec2 table_size;
uniform float radius;
out float votes;

float vote(vec2 point, vec2 n) {
  vec2 place = point / vec2(textureSize(gradient, 0));
  if (place != clamp(place, 0.0, 1.0)) return 0;
  vec2 parts = abs(texture(gradient, place).rg * mat2(n, n.y, -n.x));
  return max(parts.x - 3 * parts.y, 0.0);
}

void main() {
  vec2 size = vec2(textureSize(gradient, 0));
  votes = 0;
  if (wants_lines) {
    float angle = radians(180 * gl_FragCoord.x / table_size.x);
    vec2 n = vec2(cos(angle), sin(angle));
    vec2 foot = 0.5 * size + (gl_FragCoord.y - 0.5 * table_size.y) * n;
    for (float t = -size.x - size.y; t <= size.x + size.y; ++t) {
      votes += vote(foot + t * vec2(n.y, -n.x), n);
    }
    return;
  }
  const float turn = radians(360.0 / 64);
  vec2 n = vec2(1, 0);
  for (int i = 0; i < 64; ++i) {
    votes += vote(gl_FragCoord.xy + radius * n, n) / 64;
    n = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * n;
  }
}
