// The grid behind everything: the ground in a perspective view, the view plane in an orthographic one.

struct BackdropPoint {
    @builtin(position) clip: vec4f,
    @location(0) across: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) corner: u32) -> BackdropPoint {
    let device = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return BackdropPoint(vec4f(device, 0.0, 1.0), view.half_right * device.x + view.half_up * device.y);
}

// 1 in the whole pixels that a line of this spacing passes through, so that 2D lines are sharp.
fn sharp_lines(coordinates: vec2f, pixel: vec2f, spacing: f32) -> f32 {
    let reach = pixel * max(floor(view.pixels_per_point), 1.0);
    let centre = coordinates + 0.01 * pixel;
    return f32(any(floor((centre - reach / 2.0) / spacing) != floor((centre + reach / 2.0) / spacing)));
}

@fragment
fn backdrop_fragment(in: BackdropPoint) -> @location(0) vec4f {
    let is_perspective = view.is_perspective > 0.0;
    let ray = view.forward + in.across;
    let ground_distance = -view.eye.z / select(ray.z, 1e-9, abs(ray.z) < 1e-9);
    let position = view.eye + select(in.across, ray * ground_distance, is_perspective);

    let lean = select(abs(view.forward), vec3f(0.0, 0.0, 1.0), is_perspective);
    var axes = vec2u(0u, 1u);
    if lean.z < max(lean.x, lean.y) {
        axes = vec2u(u32(lean.x > lean.y), 2u);
    }
    let coordinates = vec2f(position[axes.x], position[axes.y]);
    let pixel = max(fwidth(coordinates), vec2f(1e-6));
    let point = min(pixel.x, pixel.y) * view.pixels_per_point;

    var strength: f32;
    var presence = 1.0;
    if is_perspective {
        // Three spacings, each 8 times the last, hand over to one another with distance.
        let level = max(log2(3.0 * point / view.grid_step) / 3.0, -1.0);
        let fine = view.grid_step * exp2(3.0 * (floor(level) + 1.0));
        let coarse = grid_lines(coordinates, pixel, 8.0 * fine) * (1.0 - 0.5 * fract(level));
        strength = max(max(0.5 * grid_lines(coordinates, pixel, fine), coarse), grid_lines(coordinates, pixel, 64.0 * fine));
        presence = f32(ground_distance > 0.0) * smoothstep(0.0, 0.2, abs(normalize(ray).z));
    } else {
        let fine = view.grid_step * exp2(max(ceil(log2(7.0 * point / view.grid_step)), 0.0));
        let major = max(64.0, 8.0 * fine);
        strength = max(0.4 * sharp_lines(coordinates, pixel, fine), sharp_lines(coordinates, pixel, major));
    }

    let on_axis = saturate(0.5 + 0.75 * view.pixels_per_point - abs(coordinates) / pixel);
    var colour = premultiplied(view.backdrop_colour) * strength;
    colour = mix(colour, premultiplied(view.axis_colours[axes.x]), on_axis.y);
    colour = mix(colour, premultiplied(view.axis_colours[axes.y]), on_axis.x);
    return colour * presence;
}
