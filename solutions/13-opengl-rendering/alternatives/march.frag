#version 430 core
// The other end of each choice: a coarse hit, one-sided differences, a low start for the shadow's
// ray, and a march that counts as a hit if it runs out of steps.
in vec2 uv;
out vec4 pixel;
uniform vec3 eye;
uniform vec3 forward;
uniform vec3 right;
uniform vec3 up;
uniform vec3 sun;
uniform int ball_count;
uniform vec4 balls[8];
uniform vec3 ball_colours[8];
const float reach = 25;
float melt(float a, float b) {
  float overlap = max(0.5 - abs(a - b), 0);
  return min(a, b) - overlap * overlap / 2;
}
float distance_to_scene(vec3 p) {
  float nearest = length(vec2(max(length(p.xz) - 3, 0), p.y + 0.2)) - 0.2;
  for (int i = 0; i < ball_count; ++i) {
    nearest = melt(nearest, distance(p, balls[i].xyz) - balls[i].w);
  }
  return nearest;
}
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

float travel(vec3 from, vec3 way) {
  float t = 0;
  int left = 400;
  for (;;) {
    float d = distance_to_scene(from + t * way);
    if (d < 0.002 || t > reach || --left == 0) return t;
    t += 0.9 * d;
  }
}

void main() {
  vec3 way = normalize(forward + mix(-right, right, uv.x) + mix(-up, up, uv.y));
  float t = travel(eye, way);
  vec3 colour = sky_colour(way);
  if (t <= reach) {
    vec3 p = eye + t * way;
    vec3 n = vec3(0);
    for (int axis = 0; axis < 3; ++axis) n[axis] = distance_to_scene(p + mat3(0.002)[axis]);
    n = normalize(n - distance_to_scene(p));
    colour = surface_colour(p, n, way, dot(n, sun) > 0 && travel(p + 0.01 * n, sun) > reach);
  }
  pixel = vec4(colour, 1);
}
