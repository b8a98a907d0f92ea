// Mesh edges, and the overlay's fills and strokes.

struct PlainPoint {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn edge_vertex(@location(0) position: vec3f, @location(1) own_colour: vec4f, placement: Placement) -> PlainPoint {
    let eye_position = place(placement, vec4f(position, 1.0));
    let shift_pixels = placement.opacity_and_shift.yz;
    // Edges come forward a little, to win against their own faces.
    let lift = 0.0004 + 0.002 * length(shift_pixels);
    let lifted = select(eye_position - view.forward * 0.25, eye_position * (1.0 - lift), view.is_perspective > 0.0);
    var clip = view.clip_from_eye * vec4f(lifted, 1.0);
    // The nudge keeps a line that lies exactly between two pixels from missing both.
    clip += vec4f((shift_pixels + 0.01) * 2.0 / view.size_pixels * clip.w, 0.0, 0.0);

    var colour = select(view.edge_colour, own_colour, own_colour.a > 0.0);
    colour.a *= saturate(2.0 - 2.0 * length(eye_position) * view.inverse_edge_distance);
    colour = select(colour, placement.colour, placement.colour.a > 0.0);
    colour.a *= placement.opacity_and_shift.x;
    return PlainPoint(clip, premultiplied(colour));
}

@vertex
fn fill_vertex(@location(0) eye_position: vec3f, @location(1) colour: vec4f) -> PlainPoint {
    return PlainPoint(view.clip_from_eye * vec4f(eye_position, 1.0), premultiplied(colour));
}

@fragment
fn plain_fragment(in: PlainPoint) -> @location(0) vec4f {
    return in.colour;
}

struct StrokePoint {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    // Pixels along and across the stroke from its middle, and half its length.
    @location(1) local: vec3f,
    @location(2) shape: vec3f,
}

// A stroke is a capsule on screen; a handle is one of no length. `shape` is half width, rim width and squareness.
@vertex
fn stroke_vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) shape: vec3f,
    @location(3) colour: vec4f,
) -> StrokePoint {
    let span = end.xy - start.xy;
    let half_length = length(span) / 2.0;
    let along = select(vec2f(1.0, 0.0), span / max(2.0 * half_length, 1e-6), half_length > 1e-3);
    let side = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let local = side * (vec2f(half_length, 0.0) + shape.x + 0.5);
    let pixel = (start.xy + end.xy) / 2.0 + along * local.x + vec2f(-along.y, along.x) * local.y;
    let device = (pixel / view.size_pixels * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let depth = saturate(select(start.z, end.z, side.x > 0.0));
    return StrokePoint(vec4f(device, depth, 1.0), colour, vec3f(local, half_length), shape);
}

@fragment
fn stroke_fragment(in: StrokePoint) -> @location(0) vec4f {
    let outside = vec2f(max(abs(in.local.x) - in.local.z, 0.0), abs(in.local.y));
    let inset = in.shape.x + 0.5 - mix(length(outside), max(outside.x, outside.y), in.shape.z);
    let rim = saturate(in.shape.y + 1.0 - inset) * saturate(in.shape.y);
    return premultiplied(vec4f(in.colour.rgb * (1.0 - 0.85 * rim), in.colour.a * saturate(inset)));
}
