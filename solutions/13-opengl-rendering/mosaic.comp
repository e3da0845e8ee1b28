#version 430 core
// Task 4: colour each triangle of a mesh from the photo that lies under it.
//
// A triangle's colour is the mean of the pixels whose centres are inside it. If there are none, it
// is that of the pixel under the mean of its corners. Its alpha is free. A centre that lies on an
// edge may be counted or not.
//
// Points are measured in pixels, from the photo's bottom left corner, and none is outside the photo.
// texelFetch(photo, ivec2(x, y), 0) is the pixel that reaches from (x, y) to (x + 1, y + 1).
// Triangles may wind either way, and have an area.
//
// At least triangle_count invocations run, in whole work-groups of the size that you choose here.
// The buffers may be longer than that count needs. With no triangles, nothing is to be written.
layout(local_size_x = 64) in;

layout(binding = 0) uniform sampler2D photo;
uniform int triangle_count;
layout(std430, binding = 0) readonly buffer Points { vec2 points[]; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };  // three for each triangle
layout(std430, binding = 2) writeonly buffer Colours { vec4 colours[]; };

// BEGIN SOLUTION
//| void main() {
//|   // TODO: give each invocation a triangle, and look only at the pixels near it.
//|   not_started();  // Delete this line.
//| }
// Positive if p is to the left of the line from a to b, and negative if it is to the right.
float side(vec2 a, vec2 b, vec2 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

bool is_inside(vec2 a, vec2 b, vec2 c, vec2 p) {
  vec3 sides = vec3(side(a, b, p), side(b, c, p), side(c, a, p));
  return all(greaterThanEqual(sides, vec3(0))) || all(lessThanEqual(sides, vec3(0)));
}

void main() {
  int triangle = int(gl_GlobalInvocationID.x);
  if (triangle >= triangle_count) return;
  vec2 a = points[indices[3 * triangle]];
  vec2 b = points[indices[3 * triangle + 1]];
  vec2 c = points[indices[3 * triangle + 2]];

  // The pixels whose centres are in the triangle's bounding box.
  ivec2 first = ivec2(ceil(min(a, min(b, c)) - 0.5));
  ivec2 last = ivec2(floor(max(a, max(b, c)) - 0.5));

  vec3 sum = vec3(0);
  int count = 0;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (!is_inside(a, b, c, vec2(x, y) + 0.5)) continue;
      sum += texelFetch(photo, ivec2(x, y), 0).rgb;
      ++count;
    }
  }
  if (count == 0) {
    sum = texelFetch(photo, ivec2((a + b + c) / 3), 0).rgb;
    count = 1;
  }
  colours[triangle] = vec4(sum / count, 1);
}
// END SOLUTION
