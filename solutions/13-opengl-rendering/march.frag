#version 430 core
// Task 5: a scene with no triangles in it, found by marching along rays.
//
// A pixel whose ray meets the scene within `reach` gets surface_colour() there, and any other gets
// sky_colour(). A point is sunlit unless a ray from it towards the sun meets the scene too.
//
// The tests allow for these choices:
//   - A ray has met the surface once it is nearer than some small distance, of at most 0.002.
//   - A march may give up, but not before 200 steps of the full distance. Shorter steps need more.
//   - Differences for a normal are taken over 0.0005 to 0.002.
//   - A ray to the sun starts from 0.01 to 0.03 above the surface, along the normal.
//   - That ray may stop at `reach` too.
in vec2 uv;  // from (0, 0) at the bottom left of the picture to (1, 1) at the top right
out vec4 pixel;

uniform vec3 eye;
uniform vec3 forward;  // from the eye to the middle of the picture
uniform vec3 right;    // from there to the middle of its right edge
uniform vec3 up;       // and to the middle of its top edge
uniform vec3 sun;      // the direction to it, of length 1

uniform int ball_count;  // from 0 to 8
uniform vec4 balls[8];   // the centre, and in w the radius
uniform vec3 ball_colours[8];

const float reach = 25;

// The scene and its looks, which the tests know too. Change them once you have your points.

// The smaller of two distances, with the crease between them rounded off.
float melt(float a, float b) {
  float overlap = max(0.5 - abs(a - b), 0);
  return min(a, b) - overlap * overlap / 2;
}

// The scene is no nearer to p than this. It is negative inside.
float distance_to_scene(vec3 p) {
  float nearest = length(vec2(max(length(p.xz) - 3, 0), p.y + 0.2)) - 0.2;  // a round table
  for (int i = 0; i < ball_count; ++i) {
    nearest = melt(nearest, distance(p, balls[i].xyz) - balls[i].w);
  }
  return nearest;
}

// Directions and normals must be of length 1.
vec3 sky_colour(vec3 direction) {
  return mix(vec3(0.10, 0.13, 0.30), vec3(0.98, 0.66, 0.50), smoothstep(-0.9, 0.1, direction.y));
}

vec3 surface_colour(vec3 p, vec3 normal, vec3 direction, bool is_sunlit) {
  float tiles = smoothstep(-0.08, 0.08, sin(4 * p.x) * sin(4 * p.z));
  vec4 paints = vec4(vec3(0.62 + 0.25 * tiles), 1) * exp(-12 * max(p.y, 0));
  for (int i = 0; i < ball_count; ++i) {
    paints += vec4(ball_colours[i], 1) * exp(-12 * (distance(p, balls[i].xyz) - balls[i].w));
  }
  vec3 mirrored = reflect(direction, normal);
  float sunlight = is_sunlit ? max(dot(normal, sun), 0) : 0;
  float openness = clamp(0.4 + 1.5 * distance_to_scene(p + 0.4 * normal), 0, 1);
  vec3 light = openness * vec3(0.36, 0.38, 0.52) + sunlight * vec3(0.85, 0.74, 0.56);
  float sheen = 0.4 * pow(clamp(1 + dot(normal, direction), 0, 1), 3);
  float glint = 0.6 * sunlight * pow(max(dot(mirrored, sun), 0), 24);
  return paints.rgb / paints.a * light + sheen * sky_colour(mirrored) + glint;
}

// BEGIN SOLUTION
//| void main() {
//|   // TODO: find this pixel's ray, and march along it. Where it meets the scene, find the normal,
//|   // and march again towards the sun.
//|   not_started();  // Delete this line.
//| }
const int most_steps = 200;
const float touching = 0.001;

// Moves p along the ray to the scene's surface. Returns false if the ray meets none.
bool march(inout vec3 p, vec3 direction) {
  float travelled = 0;
  for (int steps = 0; steps < most_steps && travelled < reach; ++steps) {
    float gap = distance_to_scene(p);
    if (gap < touching) return true;
    p += gap * direction;  // nothing is nearer than that, so it jumps over nothing
    travelled += gap;
  }
  return false;
}

// The direction in which the distance grows fastest.
vec3 normal_at(vec3 p) {
  const vec2 h = vec2(0.001, 0);
  vec3 slope = vec3(distance_to_scene(p + h.xyy) - distance_to_scene(p - h.xyy),
                    distance_to_scene(p + h.yxy) - distance_to_scene(p - h.yxy),
                    distance_to_scene(p + h.yyx) - distance_to_scene(p - h.yyx));
  return normalize(slope);
}

void main() {
  vec2 from_middle = 2 * uv - 1;
  vec3 direction = normalize(forward + from_middle.x * right + from_middle.y * up);
  vec3 p = eye;
  if (!march(p, direction)) {
    pixel = vec4(sky_colour(direction), 1);
    return;
  }
  vec3 normal = normal_at(p);
  vec3 lifted = p + 0.02 * normal;  // or the ray would meet the surface that it starts on
  bool is_sunlit = !march(lifted, sun);
  pixel = vec4(surface_colour(p, normal, direction, is_sunlit), 1);
}
// END SOLUTION
