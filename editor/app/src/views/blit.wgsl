// Fills the viewport with a picture whose colours are gamma-encoded.

// Whether the target encodes what it is given.
override IS_SRGB: bool;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Point {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Point(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    var rgb = textureSample(picture, nearest, in.uv).rgb;
    if IS_SRGB {
        rgb = select(pow((rgb + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb < vec3f(0.04045));
    }
    return vec4f(rgb, 1.0);
}
