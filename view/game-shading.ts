// How the game lights and colours a surface, as patches to three.js's own shaders.
import { Color, type IUniform, type Material, type Texture, Vector4 } from "three";
import type { Shader } from "../formats/track/track.ts";
import { DETAILS } from "./quality.ts";

const MOST_LAMPS = DETAILS[0].lamps;

/** From linear light to the screen. Fitted to the game's response, within 0.02 from black to white. */
export const TONE_CURVE = "vec3 toned(vec3 light) { return 1.28 * light / (light + 0.205); }";

/** What all materials on a stage share. Colours are linear. */
export class SceneUniforms {
  readonly seconds = { value: 0 };
  readonly sunLight = { value: new Color() };
  /** What falls on a surface that faces up, and on one that faces down. */
  readonly skyLight = { value: new Color() };
  readonly groundLight = { value: new Color() };
  readonly hazeColour = { value: new Color() };
  /** Start, end and most cover for what is see-through, then the density for what is solid. */
  readonly haze = { value: new Vector4() };
  /** Two rows of four for each lamp: its place as the camera sees it and its reach, then its light. */
  readonly lamps = { value: new Float32Array(8 * MOST_LAMPS) };
  readonly lampCount = { value: 0 };
}

export interface OwnUniforms {
  /** Laid over the first texture, by the second set of coordinates. */
  decal?: IUniform<Texture>;
  gloss?: IUniform<Texture>;
}

/** Each entry takes the place of the chunk that it is named after. `$&` keeps the chunk. */
type Patches = Record<string, string>;

const VERTEX: Patches = {
  common: `$&
    uniform float seconds;
    varying vec3 vSeen;
    #ifdef DECAL
      attribute vec2 decalUv;
      varying vec2 vDecalUv;
    #endif`,
  uv_vertex: `$&
    #ifdef DECAL
      vDecalUv = decalUv;
    #endif`,
  // Vertex colours are stored in sRGB, except that those of grass say how far the wind bends it.
  color_vertex: `$&
    #ifdef GRASS
      vColor = vec4(1.0);
    #else
      vColor.rgb = pow(vColor.rgb, vec3(2.2));
    #endif`,
  begin_vertex: `$&
    #if defined(GRASS) && defined(EFFECTS)
      transformed.x += 0.12 * color.r * sin(1.6 * seconds + 0.3 * (position.x + position.z));
    #endif`,
  fog_vertex: "vSeen = mvPosition.xyz;",
};

const FRAGMENT: Patches = {
  common: `$&
    uniform float seconds;
    uniform vec3 sunLight, skyLight, groundLight, hazeColour;
    uniform vec4 haze, lamps[${2 * MOST_LAMPS}];
    uniform int lampCount;
    uniform sampler2D decal, gloss;
    varying vec3 vSeen;
    #ifdef DECAL
      varying vec2 vDecalUv;
    #endif
    ${TONE_CURVE}`,
  map_fragment: `
    #if defined(DISPLACE) && defined(EFFECTS)
      vec2 ripple = sin(PI2 * 3.0 * vMapUv.yx + vec2(1.7, 1.3) * seconds);
      diffuseColor *= texture2D(map, vMapUv + 0.012 * ripple);
    #else
      $&
    #endif
    #ifdef DECAL
      vec4 over = texture2D(decal, vDecalUv);
      diffuseColor.rgb = mix(diffuseColor.rgb, over.rgb, over.a);
    #endif`,
  // three.js's own lights give only their directions here. Their strengths are for our markers.
  lights_fragment_begin: `
    float sun = 0.0;
    #if NUM_DIR_LIGHTS > 0
      sun = max(dot(normal, directionalLights[0].direction), 0.0);
    #endif
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      DirectionalLightShadow shade = directionalLightShadows[0];
      vec4 onMap = vDirectionalShadowCoord[0];
      float strength = shade.shadowIntensity * (1.0 - smoothstep(0.42, 0.5, length(onMap.xy - 0.5)));
      if (sun * strength > 0.0) {
        sun *= getShadow(directionalShadowMap[0], shade.shadowMapSize, strength, shade.shadowBias,
          shade.shadowRadius, onMap);
      }
    #endif
    float upwards = 0.5 + 0.5 * dot(normal, viewMatrix[1].xyz);
    vec3 light = mix(groundLight, skyLight, upwards) + sun * sunLight;
    #ifdef EFFECTS
      for (int lamp = 0; lamp < lampCount; lamp++) {
        vec4 place = lamps[2 * lamp];
        vec3 towards = place.xyz - vSeen;
        float away = length(towards) + 1e-4;
        float share = max(1.0 - away / place.w, 0.0) / (1.0 + away * away);
        light += lamps[2 * lamp + 1].rgb * share * max(dot(normal, towards) / away, 0.0);
      }
    #endif
    #if defined(UNLIT)
      light += 0.4 + 0.64 * diffuseColor.rgb;
    #elif defined(GLOSS)
      float glow = texture2D(gloss, vMapUv).b;
      light += glow + 10.0 * glow * glow * glow * diffuseColor.rgb;
    #endif
    reflectedLight.directDiffuse = light * diffuseColor.rgb;`,
  lights_fragment_maps: "",
  lights_fragment_end: "",
  // Fog adds its colour to what is solid, and covers the rest. A glow must not show its square.
  colorspace_fragment: `
    #ifdef LAMBERT
      gl_FragColor.rgb += hazeColour * (1.0 - exp(-haze.w * length(vSeen)));
    #else
      float cover = min(smoothstep(haze.x, haze.y, length(vSeen)), haze.z);
      #ifdef ADDITIVE
        gl_FragColor.rgb *= 1.0 - cover;
      #else
        gl_FragColor.rgb = mix(gl_FragColor.rgb, hazeColour, cover);
      #endif
    #endif
    gl_FragColor.rgb = toned(gl_FragColor.rgb);`,
};

/** The shaders that the patches tell apart. The rest share programs, which are slow to compile. */
const SPECIAL: readonly Shader[] = ["decal", "grass", "unlit", "additive", "displace"];

function patched(source: string, patches: Patches): string {
  return Object.entries(patches).reduce(
    (text, [chunk, code]) => text.replace(`#include <${chunk}>`, code),
    source,
  );
}

/** The `defines` that have been used, which numbers them. */
const VARIANTS: string[] = [];
const SAME_FOR_ALL = [...Object.keys(new SceneUniforms()), "directionalShadowMatrix"];

/** three.js sends a uniform again for every material, but its lights only for another shader. */
function sendWithLights(uniforms: Record<string, IUniform & { needsUpdate?: boolean }>): void {
  const lights = uniforms.directionalLights;
  for (const name of SAME_FOR_ALL) {
    uniforms[name] = Object.create(uniforms[name], {
      needsUpdate: { get: () => lights.needsUpdate },
    });
  }
}

export function useGameShading(
  material: Material,
  shader: Shader,
  uniforms: SceneUniforms & OwnUniforms,
  effects: boolean,
): void {
  const special = SPECIAL.includes(shader) && (effects || shader !== "displace");
  const flags = [special && shader, uniforms.gloss && "gloss", effects && "effects"];
  const defines = flags.map((flag) => flag ? `#define ${flag.toUpperCase()}\n` : "").join("");
  material.customProgramCacheKey = () => defines;
  if (!VARIANTS.includes(defines)) VARIANTS.push(defines);
  material.userData.shader = VARIANTS.indexOf(defines);
  material.onBeforeCompile = (program) => {
    Object.assign(program.uniforms, uniforms);
    if (program.uniforms.directionalLights) sendWithLights(program.uniforms);
    program.vertexShader = defines + patched(program.vertexShader, VERTEX);
    program.fragmentShader = defines + patched(program.fragmentShader, FRAGMENT);
  };
}
