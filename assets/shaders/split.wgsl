// Two pictures that meet along a bright, slanted edge.
#import bevy_ui::ui_vertex_output::UiVertexOutput

struct Split {
    glow: vec4<f32>,
    // The corner and the size of each picture, in fractions of the node.
    left_place: vec4<f32>,
    right_place: vec4<f32>,
    edge: f32,
    dots: f32,
}

@group(1) @binding(0) var<uniform> split: Split;
@group(1) @binding(1) var left_picture: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;
@group(1) @binding(3) var right_picture: texture_2d<f32>;

// Lengths are in heights of the node, so the edge looks the same at every size.
const SLANT: f32 = 0.32;
const GLOW_REACH: f32 = 0.16;
const CORE: f32 = 0.004;

// Pixels as rounded dots, on a tube that is never quite black.
fn lit_dots(uv: vec2<f32>) -> vec3<f32> {
    let count = vec2<f32>(textureDimensions(right_picture));
    let inside = all(uv >= vec2(0.0)) && all(uv < vec2(1.0));
    let texel = textureLoad(right_picture, vec2<i32>(saturate(uv) * (count - 0.001)), 0).rgb;
    let offset = abs(fract(uv * count) - 0.5);
    let mask = 1.0 - smoothstep(0.1, 0.27, length(max(offset - 0.26, vec2(0.0))));
    let from_centre = uv - 0.5;
    let haze = exp(-2.2 * dot(from_centre, from_centre));
    let unlit = vec3(0.004, 0.012, 0.016) * (0.35 + 1.6 * haze);
    return (select(vec3(0.0), texel, inside) + unlit) * mix(0.3, 1.0, mask);
}

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let aspect = in.size.x / in.size.y;
    let travel = aspect + SLANT + 2.0 * GLOW_REACH;
    let across = (in.uv.x - 0.5) * aspect + (in.uv.y - 0.5) * SLANT - (split.edge - 0.5) * travel;

    var color: vec3<f32>;
    if across < 0.0 {
        let uv = (in.uv - split.left_place.xy) / split.left_place.zw;
        color = textureSampleLevel(left_picture, smooth_sampler, uv, 0.0).rgb;
    } else {
        // Not a branch: Mesa 22's software driver recompiles, and leaks, a shader that branches on
        // a uniform, every frame.
        let uv = (in.uv - split.right_place.xy) / split.right_place.zw;
        let plain = textureSampleLevel(right_picture, smooth_sampler, uv, 0.0).rgb;
        color = mix(plain, lit_dots(uv), split.dots);
    }

    let nearness = saturate(1.0 - abs(across) / GLOW_REACH);
    let squared = nearness * nearness;
    color = mix(color, split.glow.rgb * 1.2, 0.12 * squared * nearness + 0.8 * pow(squared, 9.0));
    color = mix(color, vec3(1.0, 0.97, 0.88), saturate((CORE - abs(across)) * in.size.y + 0.5));

    // The node's top corners may be rounded.
    let radius = in.border_radius.x;
    let pixel = in.uv * in.size;
    let corner = max(vec2(radius) - vec2(min(pixel.x, in.size.x - pixel.x), pixel.y), vec2(0.0));
    return vec4(color, select(1.0, saturate(radius + 0.5 - length(corner)), radius > 0.0));
}
