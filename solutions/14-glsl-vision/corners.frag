#version 430 core
// Task 3: how much each pixel looks like a corner. passes.hpp draws with this shader.
//
// Take the gradients (gx, gy) of the 5 x 5 pixels around this one. Beyond the edge, the nearest
// pixel stands in. Their means
//
//     | xx  xy |       xx = mean of gx * gx,   xy = mean of gx * gy,   yy = mean of gy * gy
//     | xy  yy |
//
// form a matrix. The score is the square root of its smaller eigenvalue, and is never NaN.

layout(binding = 0) uniform sampler2D gradient;  // of the target's size; filters linearly, clamps
in vec2 uv;
out float score;

void main() {
  // BEGIN SOLUTION
  //| // TODO: work out the score, and delete the next line.
  //| not_started();
  ivec2 last = textureSize(gradient, 0) - 1;
  vec3 sums = vec3(0);
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      ivec2 neighbour = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), last);
      vec2 g = texelFetch(gradient, neighbour, 0).xy;
      sums += vec3(g.x * g.x, g.x * g.y, g.y * g.y);
    }
  }
  float xx = sums[0] / 25, xy = sums[1] / 25, yy = sums[2] / 25;
  float smaller = (xx + yy) / 2 - length(vec2((xx - yy) / 2, xy));
  score = sqrt(max(smaller, 0.0));  // along a straight edge, rounding can take it below 0
  // END SOLUTION
}
