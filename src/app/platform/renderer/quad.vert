#version 100
// Places one corner of one instance of `Quad`.
attribute vec2 unit;
attribute vec2 corner;
attribute vec2 size;
attribute vec4 source;
attribute vec2 turn;
attribute vec4 tint;

// From pixels to clip space: scale in xy, shift in zw.
uniform vec4 projection;
// One over the page's size.
uniform vec2 texel;

varying highp vec4 within;
varying highp vec4 mapping;
varying mediump vec4 color;

void main() {
    vec2 axis = (turn - 32768.0) / 32767.0;
    vec2 local = unit * size;
    vec2 pixel = corner + vec2(local.x * axis.x - local.y * axis.y, local.x * axis.y + local.y * axis.x);
    gl_Position = vec4(pixel * projection.xy + projection.zw, 0.0, 1.0);

    vec2 span = source.yw - source.xz;
    // A pixel's centre is on a texel's edge or at least 0.5 / size from it. Half of that keeps rounding from deciding.
    within = vec4(unit * abs(span) + 0.25 / size, abs(span) - 1.0);
    mapping = vec4(source.xz + 0.5 * sign(span), sign(span)) * texel.xyxy;
    color = tint / 255.0;
}
