// The light that one of id Tech 4's volumes adds to faces, and its shadow map.

override IS_TWO_SIDED: bool = false;

// Depth in a perspective shadow map is this over the distance.
const SHADOW_NEAR = 0.25;
const SHADOW_TILES = vec2f(3.0, 2.0);

struct Volume {
    planes: array<vec4f, 4>,
    shadow_from_eye: mat4x4f,
    source: vec4f,
    transform: array<vec4f, 2>,
    colour: vec3f,
    texel_size: f32,
    image: vec2u,
    falloff: vec2u,
    shares: vec2f,
    shadow_views: u32,
    wrap: u32,
}

@group(2) @binding(0) var<uniform> volume: Volume;
@group(2) @binding(1) var volume_image: texture_2d_array<f32>;
@group(2) @binding(2) var volume_falloff: texture_2d_array<f32>;
@group(2) @binding(3) var volume_sampler: sampler;
@group(2) @binding(4) var shadow_map: texture_depth_2d;
@group(2) @binding(5) var shadow_sampler: sampler_comparison;

@vertex
fn shadow_vertex(in: FaceVertex, placement: Placement) -> @builtin(position) vec4f {
    return view.clip_from_eye * vec4f(place(placement, vec4f(in.position, 1.0)), 1.0);
}

// The tint is on the face already, so only its share is left out here.
@vertex
fn interaction_vertex(in: FaceVertex, placement: Placement) -> FacePoint {
    var dimmed = placement;
    dimmed.colour = vec4f(vec3f(0.0), placement.colour.a);
    return place_face(in, dimmed);
}

// The images that are worked out. Kind 0 is a picture.
fn profile(kind: u32, u: f32) -> f32 {
    let from_middle = abs(2.0 * u - 1.0);
    let root = select(1.0 - from_middle, 1.0 - from_middle * from_middle, kind == 1u);
    return select(select(root * root, 1.0 - u * u, kind == 3u), 1.0, kind == 0u);
}

fn volume_light(eye_position: vec3f) -> vec3f {
    let whole = vec4f(eye_position, 1.0);
    let q = dot(volume.planes[2], whole);
    let across = vec2f(dot(volume.planes[0], whole), dot(volume.planes[1], whole)) / max(q, 1e-6);
    let along = dot(volume.planes[3], whole);
    let moved = vec2f(dot(volume.transform[0].xyz, vec3f(across, 1.0)), dot(volume.transform[1].xyz, vec3f(across, 1.0)));
    let uv = select(saturate(moved), fract(moved), volume.wrap == 0u);
    let within = vec3f(across, along);
    let is_inside = q > 0.0 && all(within >= vec3f(0.0)) && all(within <= vec3f(1.0)) && (volume.wrap != 2u || all(uv == moved));
    let image = textureSampleLevel(volume_image, volume_sampler, uv, volume.image.y, 0.0).rgb;
    let falloff = textureSampleLevel(volume_falloff, volume_sampler, vec2f(along, 0.5), volume.falloff.y, 0.0).rgb;
    let worked_out = profile(volume.image.x, uv.x) * profile(volume.image.x, uv.y) * profile(volume.falloff.x, along);
    return select(vec3f(0.0), volume.colour * image * falloff * worked_out, is_inside);
}

// The clip position in the shadow map's view, and that view's tile.
struct ShadowPlace {
    clip: vec4f,
    tile: vec2f,
}

fn shadow_place(eye_position: vec3f) -> ShadowPlace {
    if volume.shadow_views != 6u {
        return ShadowPlace(volume.shadow_from_eye * vec4f(eye_position, 1.0), vec2f(0.0));
    }
    let ray = eye_position - volume.source.xyz;
    let lean = abs(ray);
    let is_x = lean.x >= max(lean.y, lean.z);
    let is_y = lean.y >= lean.z;
    let turned = select(select(ray, ray.zxy, is_y), ray.yzx, is_x);
    let tile = vec2f(select(select(2.0, 1.0, is_y), 0.0, is_x), f32(turned.z < 0.0));
    return ShadowPlace(vec4f(turned.x, -sign(turned.z) * turned.y, SHADOW_NEAR, abs(turned.z)), tile);
}

fn unshadowed(eye_position: vec3f, normal: vec3f, toward: vec3f) -> f32 {
    // Off the face, so that the sides of brushes under a seam do not shade it. Along the face and
    // away from the light, so that none gets through where it meets the back of a wall.
    let texel = volume.texel_size * shadow_place(eye_position).clip.w;
    let away = direction_of(normal * dot(normal, toward) - toward);
    let found = shadow_place(eye_position + (normal + away) * 1.5 * texel);
    let device = found.clip.xyz / max(found.clip.w, 1e-6);
    let tiles = select(vec2f(1.0), SHADOW_TILES, volume.shadow_views == 6u);
    let margin = 0.5 * tiles / vec2f(textureDimensions(shadow_map));
    let in_tile = clamp(device.xy * vec2f(0.5, -0.5) + 0.5, margin, 1.0 - margin);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, (found.tile + in_tile) / tiles, saturate(device.z));
    return select(lit, 1.0, volume.shadow_views == 0u);
}

@fragment
fn interaction_fragment(in: FacePoint) -> @location(0) vec4f {
    var normal = direction_of(in.normal);
    if IS_TWO_SIDED {
        normal *= -sign(dot(normal, in.eye_position));
    }
    let toward = direction_of(volume.source.xyz - in.eye_position * volume.source.w);
    let facing = volume.shares.x + volume.shares.y * max(dot(normal, toward), 0.0);
    let strength = facing * unshadowed(in.eye_position, normal, toward) * presence_at(in.eye_position);
    return vec4f(face_paint(in).rgb * volume_light(in.eye_position) * strength, 1.0);
}
