// `Line::sample` and `Disc::sample` of `crates/corpuscle-view/src/frame.rs`, for the GPU.
// Each mark is one instance of a quad. `canvas` holds the width and height in device pixels, and the pixel ratio.

const VERSION = `#version 300 es
precision highp float;
`;

const VERTEX = `${VERSION}
uniform vec3 canvas;
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
void place(vec2 pixel) { gl_Position = vec4((pixel / canvas.xy - .5) * vec2(2, -2), 0, 1); }
`;

export const LINE_VERTEX = `${VERTEX}
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 widths;
layout(location = 2) in vec4 first;
layout(location = 3) in vec4 last;
layout(location = 4) in float lean;
out vec4 color;
out float width, across;
void main() {
  vec2 at = corner(), span = ends.zw - ends.xy;
  color = mix(first, last, at.x);
  width = mix(widths.x, widths.y, at.x) * canvas.z;
  across = (at.y - .5) * (max(max(widths.x, widths.y) * canvas.z, 1.) + 1.);
  vec2 normal = vec2(-span.y, span.x) / max(length(span), 1e-9);
  place(mix(ends.xy, ends.zw, at.x) * canvas.z + (normal + vec2(normal.y, -normal.x) * lean * (1. - at.x)) * across);
}`;

export const LINE_FRAGMENT = `${VERSION}
in vec4 color;
in float width, across;
out vec4 result;
void main() {
  result = color * clamp(.5 * max(width, 1.) + .5 - abs(across), 0., 1.) * min(width, 1.);
}`;

export const DISC_VERTEX = `${VERTEX}
layout(location = 0) in vec3 circle;
layout(location = 1) in vec4 paint;
layout(location = 2) in float kind;
out vec2 offset;
flat out vec4 color;
flat out float radius, ring, profile;
void main() {
  profile = kind;
  radius = max(circle.z * canvas.z, kind == 2. ? 3. : 1.);
  ring = kind == 3. ? .75 * canvas.z : 0.;
  float shrink = circle.z * canvas.z / radius;
  color = paint * shrink * shrink;
  offset = (corner() * 2. - 1.) * (radius + ring + .5);
  place(circle.xy * canvas.z + offset);
}`;

export const DISC_FRAGMENT = `${VERSION}
in vec2 offset;
flat in vec4 color;
flat in float radius, ring, profile;
out vec4 result;
void main() {
  float away = length(offset), t2 = min(away * away / (radius * radius), 1.);
  float coverage = radius + .5 - away;
  result = color;
  if (profile == 1.) {
    vec3 normal = vec3(offset / radius, sqrt(1. - t2));
    float diffuse = .34 + .72 * max(dot(normal, vec3(-.4, -.55, .73)), 0.);
    float highlight = .5 * color.a * pow(clamp(dot(normal, vec3(-.27, -.37, .888)), 1e-3, 1.), 32.);
    result.rgb = min(color.rgb * diffuse + highlight, color.a);
  }
  if (profile == 2.) coverage = (1. - t2) * (1. - t2) / (1. + 16. * t2);
  if (profile == 3.) coverage = ring + .5 - abs(away - radius);
  result *= clamp(coverage, 0., 1.);
}`;
