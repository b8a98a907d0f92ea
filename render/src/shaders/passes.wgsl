// One stage of a Quake III shader. The numbers of the kinds are those of `animation.rs`.

// A pass that replaces what is there has to leave the target opaque.
override IS_BLENDED: bool = false;

const TURN = 6.2831853;
const SHADED = 0u;
const FULL_BRIGHT = 1u;
const LIGHTMAPPED = 2u;
const SPRITE = 1u;
const BEAM = 2u;
// The game's highlights come from this one place, in every map.
const SPECULAR_SOURCE = vec3f(-960.0, 1980.0, 96.0);
// Clouds lie on a ball around a planet of this radius, on top of which the eye is.
const PLANET_RADIUS = 4096.0;

struct Modifier {
    s: vec4f,
    t: vec4f,
}

struct Deform {
    wave: vec4f,
    spread: vec2f,
    noise: vec2f,
    offset: vec4f,
}

struct AlphaMod {
    direction: vec3f,
    is_squared: f32,
    terms: vec4f,
}

struct Stage {
    colour: vec4f,
    vectors: array<vec4f, 2>,
    fog_response: vec4f,
    colour_gen: u32,
    alpha_gen: u32,
    coordinate_gen: u32,
    light: u32,
    layer: u32,
    modifier_count: u32,
    deform_count: u32,
    form: u32,
    alpha_range: vec2f,
    portal_range: f32,
    cloud_height: f32,
    is_model: u32,
    is_solid: u32,
    alpha_mod_count: u32,
    padding: vec4u,
    alpha_mods: array<AlphaMod, 3>,
    modifiers: array<Modifier, 4>,
    deforms: array<Deform, 3>,
}

@group(3) @binding(0) var<uniform> stage: Stage;
@group(3) @binding(1) var stage_sampler: sampler;

struct StagedVertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) spread: vec3f,
    @location(9) luxel: vec2f,
    @location(10) limits: vec4u,
}

struct PassPoint {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) eye_position: vec3f,
    @location(3) normal: vec3f,
    @location(4) tint: vec4f,
    @location(5) luxel: vec2f,
    @location(6) limits: vec4f,
}

fn direction_of(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-12));
}

fn wave_height(shape: f32, cycles: f32) -> f32 {
    let phase = fract(cycles);
    var height = sin(phase * TURN);
    height = select(height, 1.0 - 4.0 * abs(fract(phase + 0.25) - 0.5), shape == 1.0);
    height = select(height, select(-1.0, 1.0, phase < 0.5), shape == 2.0);
    height = select(height, phase, shape == 3.0);
    return select(height, 1.0 - phase, shape == 4.0);
}

// Each component runs straight between random heights from -1 to 1.
fn noise(position: vec3f, time: f32) -> vec3f {
    let seed = vec3f(0.0, 1.3, 2.9) + fract(dot(position, vec3f(0.1031, 0.1379, 0.0973))) * 97.0;
    let before = fract(sin(seed + floor(time) * 1.7) * 437.585);
    let after = fract(sin(seed + (floor(time) + 1.0) * 1.7) * 437.585);
    return mix(before, after, fract(time)) * 2.0 - 1.0;
}

fn modified(start: vec2f, position: vec3f) -> vec2f {
    var uv = start;
    for (var index = 0u; index < stage.modifier_count; index++) {
        let modifier = stage.modifiers[index];
        let cycles = vec2f(position.x + position.z, position.y) / 1024.0 + modifier.t.w;
        let whole = vec3f(uv, 1.0);
        uv = vec2f(dot(modifier.s.xyz, whole), dot(modifier.t.xyz, whole)) + sin(cycles * TURN) * modifier.s.w;
    }
    return uv;
}

fn vertex_alpha(normal: vec3f) -> f32 {
    var alpha = 1.0;
    for (var index = 0u; index < stage.alpha_mod_count; index++) {
        let change = stage.alpha_mods[index];
        let slope = dot(normal, change.direction);
        let term = select(slope, slope * slope, change.is_squared != 0.0);
        alpha = saturate(alpha * (term * change.terms.x + change.terms.y) + change.terms.z);
    }
    return alpha;
}

@vertex
fn pass_vertex(in: StagedVertex, placement: Placement) -> PassPoint {
    var eye_position = place(placement, vec4f(in.position, 1.0));
    var normal = direction_of(place(placement, vec4f(in.normal, 0.0)));
    let own_alpha = vertex_alpha(select(in.normal, normal, stage.is_model != 0u));
    // Where the compiled map has the vertex.
    var position = select(in.position, eye_position + view.eye, stage.is_model != 0u);
    for (var index = 0u; index < stage.deform_count; index++) {
        let deform = stage.deforms[index];
        let cycles = deform.wave.z + dot(deform.spread, vec2f(position.x + position.y + position.z, in.uv.x));
        let shift = normal * (deform.wave.x + deform.wave.y * wave_height(deform.wave.w, cycles)) + deform.offset.xyz;
        normal = direction_of(normal + deform.noise.x * noise(position, deform.noise.y));
        position += shift;
        eye_position += shift;
    }
    if stage.form == SPRITE {
        let spread = in.spread.xy * length(placement.row_x.xyz);
        eye_position += normalize(view.half_right) * spread.x + normalize(view.half_up) * spread.y;
        normal = -view.forward;
    } else if stage.form == BEAM {
        let axis = place(placement, vec4f(in.spread, 0.0));
        eye_position += direction_of(cross(axis, view.forward)) * length(axis);
    }

    let toward_eye = direction_of(-eye_position);
    var uv = in.uv;
    if stage.coordinate_gen == 1u {
        uv = (in.luxel - vec2f(in.limits.xy) + 0.5) / 128.0;
    } else if stage.coordinate_gen == 2u {
        uv = 0.5 + reflect(-toward_eye, normal).yz * vec2f(0.5, -0.5);
    } else if stage.coordinate_gen == 3u {
        uv = vec2f(dot(stage.vectors[0].xyz, position), dot(stage.vectors[1].xyz, position));
    }

    var light = saturate(shade(normal));
    if stage.light == FULL_BRIGHT {
        light = vec3f(1.0);
    } else if stage.light != SHADED {
        light = textureLoad(lightmaps, clamp(vec2u(max(in.luxel + 0.5, vec2f(0.0))), in.limits.xy, in.limits.zw), 0).rgb;
    }
    var rgb = stage.colour.rgb;
    if stage.colour_gen == 1u {
        rgb = light;
    } else if stage.colour_gen == 2u {
        rgb = 1.0 - light;
    } else if stage.colour_gen == 3u {
        // Only entities get light from the grid. What is compiled into the world gets none.
        rgb = select(vec3f(0.0), light, stage.light == SHADED);
    }
    var alpha = stage.colour.a;
    if stage.alpha_gen == 1u {
        let shine = max(dot(reflect(direction_of(position - SPECULAR_SOURCE), normal), toward_eye), 0.0);
        alpha = shine * shine * shine * shine;
    } else if stage.alpha_gen == 2u {
        alpha = saturate(length(eye_position) / stage.portal_range);
    } else if stage.alpha_gen != 0u {
        alpha = select(1.0 - own_alpha, own_alpha, stage.alpha_gen == 3u);
    }
    return PassPoint(view.clip_from_eye * vec4f(eye_position, 1.0), modified(uv, position), vec4f(rgb, alpha),
        eye_position, normal, placement.colour, in.luxel, vec4f(in.limits));
}

// GL ties a texture to one sampler, so no pass may also use `page_sampler`.
fn stage_texel(uv: vec2f, bias: f32) -> vec4f {
    return textureSampleBias(page, stage_sampler, uv, stage.layer, bias);
}

fn stage_colour(in: PassPoint, texel: vec4f) -> vec4f {
    var colour = in.colour * texel;
    if HAS_FOG {
        colour *= 1.0 - stage.fog_response * fog_at(in.eye_position, false).a;
    }
    if IS_CUT_OUT && (colour.a < stage.alpha_range.x || colour.a >= stage.alpha_range.y) {
        discard;
    }
    return select(vec4f(colour.rgb, 1.0), colour, IS_BLENDED);
}

@fragment
fn image_pass(in: PassPoint) -> @location(0) vec4f {
    return stage_colour(in, stage_texel(in.uv, -0.5));
}

@fragment
fn lightmap_pass(in: PassPoint) -> @location(0) vec4f {
    let luxel = clamp(in.luxel, in.limits.xy, in.limits.zw);
    let baked = textureSampleLevel(lightmaps, lightmap_sampler, (luxel + 0.5) / vec2f(textureDimensions(lightmaps)), 0.0).rgb;
    let other = select(vec3f(1.0), saturate(shade(in.normal)), stage.light == SHADED);
    return stage_colour(in, vec4f(select(other, baked, stage.light == LIGHTMAPPED), 1.0));
}

@fragment
fn sky_box_pass(in: PassPoint) -> @location(0) vec4f {
    return vec4f(stage_texel(sky_box_uv(in.eye_position), -15.0).rgb, 1.0);
}

@fragment
fn clouds_pass(in: PassPoint) -> @location(0) vec4f {
    let ray = normalize(in.eye_position);
    let rise = ray.z * PLANET_RADIUS;
    let distance = sqrt(max(rise * rise + stage.cloud_height * (2.0 * PLANET_RADIUS + stage.cloud_height), 0.0)) - rise;
    let from_centre = normalize(ray * distance + vec3f(0.0, 0.0, PLANET_RADIUS));
    let uv = modified(acos(clamp(from_centre.xy, vec2f(-1.0), vec2f(1.0))), view.eye + ray * PLANET_RADIUS);
    let texel = stage_texel(uv, -0.5);
    // The bottom of the box has no clouds.
    if -ray.z > max(abs(ray.x), abs(ray.y)) {
        discard;
    }
    return stage_colour(in, texel);
}

@fragment
fn glows_pass(in: PassPoint) -> @location(0) vec4f {
    return vec4f(1.5 * glow_light(in.eye_position, in.normal), 1.0);
}

fn covered(below: vec4f, rgb: vec3f, opacity: f32) -> vec4f {
    return mix(below, vec4f(rgb, 1.0), opacity);
}

@fragment
fn finish_pass(in: PassPoint) -> @location(0) vec4f {
    let is_solid = stage.is_solid != 0u;
    var colour = vec4f(0.0);
    if HAS_FOG {
        let fog = fog_at(in.eye_position, !is_solid);
        colour = covered(colour, fog.rgb, fog.a);
    }
    colour = covered(colour, in.tint.rgb, in.tint.a);
    if HAS_GRID {
        colour = covered(colour, view.face_grid_colour.rgb, view.face_grid_colour.a * face_grid(in.eye_position + view.eye, in.normal));
    }
    return covered(colour, view.background.rgb, select(0.0, 1.0 - presence_at(in.eye_position), is_solid));
}
