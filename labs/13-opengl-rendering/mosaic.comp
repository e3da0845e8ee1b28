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

void main() {
  // TODO: give each invocation a triangle, and look only at the pixels near it.
  not_started();  // Delete this line.
}
