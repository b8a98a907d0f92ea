// Faces: picture, shading, glows, grid and tint.

override IS_TEXTURED: bool = false;
override HAS_GRID: bool = false;
override HAS_GLOWS: bool = false;
override IS_SOLID: bool = false;
override IS_CUT_OUT: bool = false;
override IS_SKY: bool = false;
override IS_SKY_BOX: bool = false;
override IS_SHADED: bool = false;
override IS_DARK: bool = false;
override HAS_FOG: bool = false;

@group(1) @binding(0) var page: texture_2d_array<f32>;
@group(1) @binding(1) var page_sampler: sampler;
// Each layer's mean colour; alpha is 0 until its picture has arrived.
@group(1) @binding(2) var<uniform> layers: array<vec4f, 64>;

const WAITING_COLOUR = vec3f(0.5, 0.5, 0.52);
const SUN = vec3f(0.48, 0.26, 0.84);

// A face's colour is `picture * scale + offset`, which leaves little to do for each pixel.
struct FacePoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv_and_layer: vec3f,
    @location(1) scale: vec4f,
    @location(2) offset: vec4f,
    @location(3) eye_position: vec3f,
    @location(4) normal: vec3f,
}

// Warm from one high corner and cool from the other, so that no two sides of a box look alike.
fn shade(normal: vec3f) -> vec3f {
    let sunward = dot(normal, SUN) * 0.5 + 0.5;
    let sideways = normal.x * normal.x * 0.1;
    return mix(vec3f(0.64, 0.64, 0.68), vec3f(1.1, 1.08, 1.04), sunward) + sideways;
}

struct FaceVertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) normal_and_layer: vec4i,
    @location(3) colour: vec4f,
}

fn place_face(in: FaceVertex, placement: Placement) -> FacePoint {
    var out: FacePoint;
    out.eye_position = place(placement, vec4f(in.position, 1.0));
    out.clip = view.clip_from_eye * vec4f(out.eye_position, 1.0);
    out.uv_and_layer = vec3f(in.uv, f32(in.normal_and_layer.w));
    let normal = place(placement, vec4f(vec3f(in.normal_and_layer.xyz), 0.0));
    out.normal = normal * inverseSqrt(max(dot(normal, normal), 1e-12));

    var paint = vec4f(in.colour.rgb * (1.0 - placement.colour.a), in.colour.a * placement.opacity_and_shift.x);
    if IS_SHADED {
        paint *= vec4f(shade(out.normal), 1.0);
    }
    if IS_DARK {
        paint = vec4f(vec3f(0.0), paint.a);
    }
    let layer = layers[in.normal_and_layer.w];
    let picture_share = select(0.0, layer.a, IS_TEXTURED);
    let stand_in = vec4f(mix(WAITING_COLOUR, layer.rgb, layer.a), 1.0);
    out.scale = paint * picture_share;
    out.offset = paint * stand_in * (1.0 - picture_share) + vec4f(placement.colour.rgb * placement.colour.a, 0.0);
    return out;
}

@vertex
fn face_vertex(in: FaceVertex, placement: Placement) -> FacePoint {
    return place_face(in, placement);
}

fn face_grid(position: vec3f, normal: vec3f) -> f32 {
    let lean = abs(normal);
    let on_wall = select(position.xz, position.yz, lean.x > lean.y);
    let coordinates = select(on_wall, position.xy, lean.z >= max(lean.x, lean.y));
    let pixel = max(fwidth(coordinates), vec2f(1e-6));
    let major_step = max(64.0, view.grid_step);
    return max(0.55 * grid_lines(coordinates, pixel, view.grid_step), grid_lines(coordinates, pixel, major_step));
}

fn glow_light(eye_position: vec3f, normal: vec3f) -> vec3f {
    var light = vec3f(0.0);
    for (var index = 0u; index < view.glow_count; index++) {
        let toward = view.glow_places[index].xyz - eye_position;
        let distance = max(length(toward), 1e-3);
        let reach = saturate(1.0 - distance / view.glow_places[index].w);
        light += view.glow_colours[index].rgb * reach * saturate(0.7 + dot(normal, toward) / distance);
    }
    return light;
}

// The fog's colour and density between the eye and a point. With `is_skin`, only at its visible side.
fn fog_at(eye_position: vec3f, is_skin: bool) -> vec4f {
    var found = vec4f(0.0);
    for (var index = 0u; index < view.fog_count.x; index++) {
        let fog = view.fogs[index];
        let is_in_box = all(eye_position > fog.low.xyz - 0.5) && all(eye_position < fog.high.xyz + 0.5);
        let depth = dot(fog.surface, vec4f(eye_position, 1.0));
        let is_eye_outside = fog.surface.w < 0.0;
        let is_fogged = is_in_box && depth >= select(-0.5, 1.0, is_eye_outside) && (!is_skin || depth < 0.5);
        let share = select(1.0, depth / max(depth - fog.surface.w, 1.0), is_eye_outside);
        let density = sqrt(saturate(dot(eye_position, view.forward) * share * fog.inverse_depth));
        found = select(found, vec4f(fog.colour, density), is_fogged);
    }
    return found;
}

fn sky_box_uv(eye_position: vec3f) -> vec2f {
    let direction = eye_position / dot(abs(eye_position), vec3f(1.0));
    let folded = direction.xy - select(vec2f(-1.0), vec2f(1.0), direction.xy >= vec2f(0.0)) * min(direction.z, 0.0);
    // The margin keeps the filter from wrapping round to the opposite side.
    return folded * 0.499 + 0.5;
}

// Things fade over the last quarter of the way to the far clip, instead of popping.
fn presence_at(eye_position: vec3f) -> f32 {
    return saturate(4.0 - 4.0 * dot(eye_position, view.forward) * view.inverse_far);
}

fn face_paint(in: FacePoint) -> vec4f {
    var colour = in.offset;
    if IS_TEXTURED {
        var uv = in.uv_and_layer.xy;
        if IS_SKY {
            let direction = normalize(in.eye_position);
            uv = select(uv, direction.xy * 0.7 / (abs(direction.z) + 0.4), view.is_perspective > 0.0);
        }
        if IS_SKY_BOX {
            uv = sky_box_uv(in.eye_position);
        }
        let bias = select(-0.5, -15.0, IS_SKY_BOX);
        colour += in.scale * textureSampleBias(page, page_sampler, uv, i32(in.uv_and_layer.z + 0.5), bias);
    }
    return colour;
}

fn finish_face(in: FacePoint, colour: vec4f) -> vec4f {
    var rgb = colour.rgb;
    if HAS_GLOWS {
        rgb += (rgb * 1.5 + 0.08) * glow_light(in.eye_position, in.normal);
    }
    if HAS_FOG {
        let fog = fog_at(in.eye_position, false);
        rgb = mix(rgb, fog.rgb, fog.a);
    }
    if HAS_GRID {
        rgb = mix(rgb, view.face_grid_colour.rgb, view.face_grid_colour.a * face_grid(in.eye_position + view.eye, in.normal));
    }
    if IS_CUT_OUT && colour.a < 0.5 {
        discard;
    }
    let presence = presence_at(in.eye_position);
    if IS_SOLID {
        return vec4f(mix(view.background.rgb, rgb, presence), 1.0);
    }
    return premultiplied(vec4f(rgb, colour.a * presence));
}

@fragment
fn face_fragment(in: FacePoint) -> @location(0) vec4f {
    return finish_face(in, face_paint(in));
}
