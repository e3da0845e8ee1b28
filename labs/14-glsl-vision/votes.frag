#version 430 core
// Task 4: each pixel of the target stands for one line or circle, and gathers the votes along it.
// passes.hpp draws with this shader.
//
// Points are in pixels from the picture's bottom left corner, so pixel (0, 0) has its centre at
// (0.5, 0.5). At a point where the shape's unit normal is n, let `across` be the gradient's part
// along n, and `along` its part at right angles to n. The vote is max(|across| - 3 |along|, 0).
// A point beyond the outermost pixel centres may count as a vote of 0.

layout(binding = 0) uniform sampler2D gradient;  // filters linearly, and is 0 beyond its edges
uniform bool wants_lines;
uniform ivec2 table_size;  // of the target, for lines
uniform float radius;      // for circles
out float votes;

const float pi = 3.14159265;

// TODO: the vote at one point. Let texture() interpolate the gradient there.

// The line has the normal (cos(angle), sin(angle)). Its foot is the point that lies `offset` times
// that normal from the middle of the picture. Returns the sum of the votes at the foot, and at
// every whole number of pixels from there along the line, both ways.
float line_votes(float angle, float offset) {
  // TODO: walk along the line, and delete the next line.
  not_started();
}

// Returns the mean vote of 64 evenly spaced points of the circle. The first is right of the centre.
float circle_votes(vec2 centre) {
  // TODO: walk round the circle, and delete the next line.
  not_started();
}

void main() {
  if (wants_lines) {
    votes = line_votes(pi * gl_FragCoord.x / table_size.x, gl_FragCoord.y - table_size.y / 2.0);
  } else {
    votes = circle_votes(gl_FragCoord.xy);
  }
}
