// What every shader shares. "Eye" positions are world positions less the eye's. Colours leave premultiplied.

struct Fog {
    low: vec4f,
    high: vec4f,
    // Positive inside.
    surface: vec4f,
    colour: vec3f,
    inverse_depth: f32,
}

struct View {
    clip_from_eye: mat4x4f,
    eye: vec3f,
    is_perspective: f32,
    forward: vec3f,
    inverse_far: f32,
    half_right: vec3f,
    inverse_edge_distance: f32,
    half_up: vec3f,
    grid_step: f32,
    size_pixels: vec2f,
    pixels_per_point: f32,
    glow_count: u32,
    background: vec4f,
    edge_colour: vec4f,
    face_grid_colour: vec4f,
    backdrop_colour: vec4f,
    axis_colours: array<vec4f, 3>,
    glow_places: array<vec4f, 8>,
    glow_colours: array<vec4f, 8>,
    fogs: array<Fog, 8>,
    fog_count: vec4u,
}

@group(0) @binding(0) var<uniform> view: View;

struct Placement {
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    @location(7) colour: vec4f,
    @location(8) opacity_and_shift: vec3f,
}

fn place(placement: Placement, vector: vec4f) -> vec3f {
    return vec3f(dot(placement.row_x, vector), dot(placement.row_y, vector), dot(placement.row_z, vector));
}

fn premultiplied(colour: vec4f) -> vec4f {
    return vec4f(colour.rgb * colour.a, colour.a);
}

// How much of a pixel the grid lines of one spacing cover. `pixel` is its size along each of the two coordinates.
fn grid_lines(coordinates: vec2f, pixel: vec2f, spacing: f32) -> f32 {
    let spacing_pixels = spacing / pixel;
    let distance_pixels = abs(fract(coordinates / spacing + 0.5) - 0.5) * spacing_pixels;
    let coverage = saturate(0.5 + 0.5 * view.pixels_per_point - distance_pixels);
    // Lines fade before they crowd into a haze.
    let faded = coverage * saturate(spacing_pixels / (10.0 * view.pixels_per_point) - 0.3);
    return max(faded.x, faded.y);
}
