// Two pictures that meet along a bright, slanted edge.
#import bevy_ui::ui_vertex_output::UiVertexOutput

struct Split {
    glow: vec4<f32>,
    // The corner and the size of each picture, in fractions of the node.
    left_place: vec4<f32>,
    right_place: vec4<f32>,
    // The same for the frame that the left picture shows within.
    left_frame: vec4<f32>,
    // Points across the edge, from the left picture to the right.
    normal: vec2<f32>,
    edge: f32,
    shine: f32,
    dots: f32,
    softness: vec2<f32>,
}

@group(1) @binding(0) var<uniform> split: Split;
@group(1) @binding(1) var left_picture: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;
@group(1) @binding(3) var right_picture: texture_2d<f32>;

// Lengths are in heights of the node, so the edge looks the same at every size.
const GLOW_REACH: f32 = 0.16;
const CORE: f32 = 0.004;
const FRAME_RADIUS: f32 = 0.014;
const TAU: f32 = 6.2831853;

// Pixels as soft dots, on a tube that is never quite black.
fn lit_dots(uv: vec2<f32>, pixels: vec2<f32>) -> vec3<f32> {
    let count = vec2<f32>(textureDimensions(right_picture));
    let inside = all(uv >= vec2(0.0)) && all(uv < vec2(1.0));
    let texel = textureLoad(right_picture, vec2<i32>(saturate(uv) * (count - 0.001)), 0).rgb;
    let seam = 0.5 + 0.5 * cos(TAU * uv * count);
    // Dots only a few pixels wide would beat against the pixels.
    let mask = 1.0 - 0.65 * smoothstep(2.0, 7.0, pixels.x / count.x) * seam * seam;
    let from_centre = uv - 0.5;
    let haze = exp(-2.2 * dot(from_centre, from_centre));
    let unlit = vec3(0.004, 0.012, 0.016) * (0.35 + 1.6 * haze);
    return (select(vec3(0.0), texel, inside) + unlit) * mask.x * mask.y;
}

// Two samples within the pixel, so that a picture drawn small keeps its thin strokes.
fn softened(picture: texture_2d<f32>, uv: vec2<f32>, pixels: vec2<f32>, softness: f32) -> vec3<f32> {
    let spread = 0.25 * softness / pixels;
    let one = textureSampleLevel(picture, smooth_sampler, uv - spread, 0.0).rgb;
    return 0.5 * (one + textureSampleLevel(picture, smooth_sampler, uv + spread, 0.0).rgb);
}

// The left picture in its frame, on a dark wall that its rim lights.
fn framed(picture: vec3<f32>, uv: vec2<f32>, size: vec2<f32>) -> vec3<f32> {
    let reach = 0.5 * split.left_frame.zw;
    let radius = FRAME_RADIUS * size.y;
    let corner = (abs(uv - split.left_frame.xy - reach) - reach) * size + radius;
    let outside = length(max(corner, vec2(0.0))) - radius;
    let spill = 0.012 * exp(-max(outside, 0.0) / (0.14 * size.y));
    let rim = 0.45 * saturate(0.003 * size.y - outside + 0.5);
    return mix(picture, vec3(0.003, 0.0022, 0.0018) + split.glow.rgb * (spill + rim), saturate(outside + 0.5));
}

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let shape = vec2(in.size.x / in.size.y, 1.0);
    let travel = dot(shape, split.normal) + 2.0 * GLOW_REACH;
    let across = dot((in.uv - 0.5) * shape, split.normal) - (split.edge - 0.5) * travel;

    // Nothing branches on a uniform: Mesa 22's software driver would recompile, and leak, the
    // shader every frame.
    let left_uv = (in.uv - split.left_place.xy) / split.left_place.zw;
    let left_pixels = in.size * split.left_place.zw;
    let left = framed(softened(left_picture, left_uv, left_pixels, split.softness.x), in.uv, in.size);
    let right_uv = (in.uv - split.right_place.xy) / split.right_place.zw;
    let pixels = in.size * split.right_place.zw;
    let plain = softened(right_picture, right_uv, pixels, split.softness.y);
    let right = mix(plain, lit_dots(right_uv, pixels), split.dots);
    var color = mix(left, right, saturate(across * in.size.y + 0.5));

    // Beside a framed picture the glow keeps close, so as not to wash over it.
    let reach = GLOW_REACH * (1.0 - 0.7 * (split.softness.x - split.softness.y));
    let nearness = saturate(1.0 - abs(across) / reach);
    let squared = nearness * nearness;
    let halo = 0.12 * squared * nearness + 0.8 * pow(squared, 9.0);
    color = mix(color, split.glow.rgb * 1.2, halo * split.shine);
    let core = saturate((CORE - abs(across)) * in.size.y + 0.5);
    color = mix(color, vec3(1.0, 0.97, 0.88) * split.shine, core);

    // The node's upper and lower corners may each be rounded.
    let radius = select(in.border_radius.z, in.border_radius.x, in.uv.y < 0.5);
    let corner = max(radius - (0.5 - abs(in.uv - 0.5)) * in.size, vec2(0.0));
    return vec4(color, select(1.0, saturate(radius + 0.5 - length(corner)), radius > 0.0));
}
