#version 430 core
// Barycentric coordinates from an inverse matrix, one loop over a generous box, texture() in place
// of texelFetch(), and sums in whole numbers.
layout(local_size_x = 37) in;

layout(binding = 0) uniform sampler2D photo;
uniform int triangle_count;
layout(std430, binding = 0) buffer Corners { vec2 corner[]; };
layout(std430, binding = 1) buffer Faces { int face[]; };
layout(std430, binding = 2) buffer Means { vec4 mean[]; };

#define CORNER(k) corner[face[3 * id + k]]
#define READ(at) uvec3(round(255 * textureLod(photo, (at) / textureSize(photo, 0), 0).rgb))

void main() {
  int id = int(gl_WorkGroupID.x * gl_WorkGroupSize.x + gl_LocalInvocationIndex);
  if (id < triangle_count) {
    mat2 to_shares = inverse(mat2(CORNER(1) - CORNER(0), CORNER(2) - CORNER(0)));
    ivec2 low = ivec2(min(min(CORNER(0), CORNER(1)), CORNER(2))) - 1;
    ivec2 size = ivec2(max(max(CORNER(0), CORNER(1)), CORNER(2))) + 2 - low;
    uvec4 total = uvec4(0);
    int i = 0;
    do {
      vec2 centre = low + vec2(i % size.x, i / size.x) + 0.5;
      vec2 share = to_shares * (centre - CORNER(0));
      if (share.x > 0 && share.y > 0 && share.x + share.y < 1) total += uvec4(READ(centre), 1);
    } while (++i < size.x * size.y);
    if (total.a == 0) total = uvec4(READ(floor((CORNER(0) + CORNER(1) + CORNER(2)) / 3) + 0.5), 1);
    mean[id] = vec4(total.rgb / total.a, 0) / 255;
  }
}
