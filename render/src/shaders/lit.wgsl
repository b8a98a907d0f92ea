// Faces under baked light.

override IS_VERTEX_LIT: bool = false;
// Shows the light alone, each luxel as a square.
override SHOWS_LUXELS: bool = false;

@group(2) @binding(0) var lightmaps: texture_2d<f32>;
@group(2) @binding(1) var lightmap_sampler: sampler;

struct LitPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_layer: vec3f,
    @location(1) scale: vec4f,
    @location(2) offset: vec4f,
    @location(3) eye_position: vec3f,
    @location(4) normal: vec3f,
    @location(5) tint: vec4f,
    // The light itself if IS_VERTEX_LIT, and else a place in the atlas.
    @location(6) light: vec3f,
    // The first and the last luxel. A face reaches past them where the compiler trims it.
    @location(7) limits: vec4f,
}

@vertex
fn lit_face_vertex(
    in: FaceVertex,
    placement: Placement,
    @location(9) luxel: vec2f,
    @location(10) limits: vec4u,
) -> LitPoint {
    var untinted = placement;
    untinted.colour = vec4f(0.0);
    let face = place_face(in, untinted);
    var light = vec3f(luxel, 0.0);
    if IS_VERTEX_LIT {
        light = textureLoad(lightmaps, clamp(vec2u(luxel), limits.xy, limits.zw), 0).rgb;
    }
    return LitPoint(face.clip, face.uv_and_layer, face.scale, face.offset, face.eye_position, face.normal,
        placement.colour, light, vec4f(limits));
}

@fragment
fn lit_face_fragment(in: LitPoint) -> @location(0) vec4f {
    let face = FacePoint(in.clip, in.uv_and_layer, in.scale, in.offset, in.eye_position, in.normal);
    var light = in.light;
    if !IS_VERTEX_LIT {
        var luxel = clamp(in.light.xy, in.limits.xy, in.limits.zw);
        if SHOWS_LUXELS {
            luxel = round(luxel);
        }
        let texel = textureSampleLevel(lightmaps, lightmap_sampler, (luxel + 0.5) / vec2f(textureDimensions(lightmaps)), 0.0);
        // Alpha is the overbright. The light alone is shown without it, or half of its range would be white.
        light = texel.rgb * select(1.0 + texel.a, 1.0, SHOWS_LUXELS);
    }
    let paint = face_paint(face);
    let lit = select(paint.rgb, vec3f(1.0), SHOWS_LUXELS) * light;
    return finish_face(face, vec4f(mix(lit, in.tint.rgb, in.tint.a), paint.a));
}
