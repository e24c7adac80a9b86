// A machine's picture behind the glass of a monitor. Every effect is scaled by a uniform, and none
// branches on one.
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Glass {
    // The corner and the size of the part of the picture that fills the glass, in fractions of it.
    window: vec4<f32>,
    border: vec4<f32>,
    size: vec2<f32>,
    crt: f32,
    framed: f32,
    dimming: f32,
    emission: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> glass: Glass;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var smooth_sampler: sampler;

const TAU: f32 = 6.2831853;
const BULGE: f32 = 0.26;
// A tube draws a coarse picture's rows with several lines each.
const FEWEST_LINES: f32 = 200.0;
// Lines closer together than this many pixels would beat against them.
const FINEST_PITCH: f32 = 2.7;
const LINE_DEPTH: f32 = 0.55;
const GLOW: f32 = 0.2;

// Roughly as the eye weighs it. Mixed as light, thin dark strokes would all but vanish.
fn perceived(texel: vec2<f32>, count: vec2<f32>) -> vec3<f32> {
    return sqrt(textureLoad(picture, vec2<i32>(clamp(texel, vec2(0.0), count - 1.0)), 0).rgb);
}

// Blends only where a screen pixel straddles two of the machine's. They stay square and evenly
// weighted at scales that are not whole numbers.
fn sharp(uv: vec2<f32>, count: vec2<f32>) -> vec3<f32> {
    let texel = uv * count;
    let seam = round(texel);
    let past = saturate((texel - seam) / fwidth(texel) + 0.5);
    let upper = mix(perceived(seam - 1.0, count), perceived(seam - vec2(0.0, 1.0), count), past.x);
    let lower = mix(perceived(seam - vec2(1.0, 0.0), count), perceived(seam, count), past.x);
    let blend = mix(upper, lower, past.y);
    return blend * blend;
}

fn light_at(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(picture, smooth_sampler, uv, 0.0).rgb;
}

// The light of the phosphor round about.
fn halo(uv: vec2<f32>, reach: vec2<f32>) -> vec3<f32> {
    let wide = reach * vec2(1.6, 0.5);
    let tall = reach * vec2(-0.5, 1.3);
    return (light_at(uv + wide) + light_at(uv - wide) + light_at(uv + tall) + light_at(uv - tall)) / 4.0;
}

// From -1 between lines to 1 along them. A pure cosine has no harmonics to alias, and where even that
// is too fine, the lines lie on the screen's own rows, which they cannot beat against.
fn scanline(line: f32, pitch: f32, row: f32) -> f32 {
    let on_rows = 0.7 * (1.0 - 2.0 * (floor(row) % 2.0));
    return select(on_rows, -cos(TAU * line), pitch > FINEST_PITCH);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let centred = in.uv - 0.5;
    let bent = centred * (1.0 + BULGE * glass.crt * centred.yx * centred.yx);
    let uv = glass.window.xy + (bent + 0.5) * glass.window.zw;
    let count = vec2<f32>(textureDimensions(picture));
    let repeats = ceil(FEWEST_LINES / count.y);

    var color = sharp(uv, count);
    // On a white screen, glow would only wash out the letters.
    let glow = GLOW * glass.crt * (1.0 - 0.85 * glass.border.g);
    color += glow * max(halo(uv, 1.0 / (count * repeats)) - color, vec3(0.0));
    let inside = saturate(min(uv, 1.0 - uv) / fwidth(uv) + 0.5);
    color = mix(glass.border.rgb, color, inside.x * inside.y);

    let lines = count.y * repeats;
    let pitch = 1.0 / (fwidth(in.uv.y) * glass.window.w * lines);
    // Bright lines are broad, and leave less of a gap.
    let depth = LINE_DEPTH * glass.crt * (1.0 - 0.45 * color.g);
    color *= 1.0 + depth * (scanline(uv.y * lines, pitch, in.position.y) - 0.3);

    // The glass dims towards its edges, and the bezel shades a narrow strip.
    let from_edge = (0.5 - abs(centred)) * glass.size;
    let shade = 1.0 - 0.6 * exp(-from_edge / 7.0);
    let dimmed = color * (0.86 - 0.62 * dot(centred, centred)) * shade.x * shade.y;
    // The lamp, reflected in the upper left of the glass.
    let lamp = 0.022 * exp(-7.0 * dot(in.uv - 0.1, in.uv - 0.1));
    let shown = mix(color, dimmed + lamp, glass.framed * glass.dimming);
    // An LED that is on is brighter than white, and so glows.
    let peak = max(color.r, max(color.g, color.b));
    return vec4(shown * (1.0 + glass.emission * peak), 1.0);
}
