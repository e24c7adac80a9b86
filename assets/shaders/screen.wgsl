// A machine's picture behind the glass of a monitor.
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Glass {
    // The corner and the size of the part of the picture that fills the glass, in fractions of it.
    window: vec4<f32>,
    border: vec4<f32>,
    size: vec2<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> glass: Glass;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;

// Roughly as the eye weighs it. Mixed as light, thin dark strokes would all but vanish.
fn perceived(texel: vec2<f32>, count: vec2<f32>) -> vec3<f32> {
    return sqrt(textureLoad(picture, vec2<i32>(clamp(texel, vec2(0.0), count - 1.0)), 0).rgb);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let uv = glass.window.xy + in.uv * glass.window.zw;
    let count = vec2<f32>(textureDimensions(picture));

    // Blends only where a screen pixel straddles two of the machine's. They stay square and evenly
    // weighted at scales that are not whole numbers.
    let texel = uv * count;
    let seam = round(texel);
    let past = saturate((texel - seam) / fwidth(texel) + 0.5);
    let upper = mix(perceived(seam - 1.0, count), perceived(seam - vec2(0.0, 1.0), count), past.x);
    let lower = mix(perceived(seam - vec2(1.0, 0.0), count), perceived(seam, count), past.x);
    let blend = mix(upper, lower, past.y);
    let sampled = blend * blend;
    var color = select(glass.border.rgb, sampled, all(uv >= vec2(0.0)) && all(uv <= vec2(1.0)));

    // The tube dims towards its edges, and the bezel shades a narrow strip.
    let centred = in.uv - 0.5;
    let from_edge = (0.5 - abs(centred)) * glass.size;
    let shade = 1.0 - 0.6 * exp(-from_edge / 7.0);
    color *= (0.86 - 0.62 * dot(centred, centred)) * shade.x * shade.y;
    // The lamp, reflected in the upper left of the glass.
    color += 0.022 * exp(-7.0 * dot(in.uv - 0.1, in.uv - 0.1));
    return vec4(color, 1.0);
}
