// What the game's materials do and three.js's do not, as patches to three.js's own shaders.
import type { IUniform, Material, Texture } from "three";

export interface ShadingUniforms {
  /** The most that fog may cover, from 0 to 1. */
  fogMax: IUniform<number>;
  /** Laid over the first texture, by the second set of coordinates. */
  decal?: IUniform<Texture>;
}

function after(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, `$&\n${code}`);
}

export function useGameShading(
  material: Material,
  uniforms: ShadingUniforms,
  glows: boolean,
): void {
  // Fog adds its colour, which on a glow would show the whole of its square.
  const fogged = glows ? "vec3(0.0)" : "fogColor";
  material.customProgramCacheKey = () => `${glows} ${uniforms.decal !== undefined}`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    // Vertex colours are stored in sRGB.
    shader.vertexShader = after(
      shader.vertexShader,
      "color_vertex",
      "#ifdef USE_COLOR_ALPHA\nvColor.rgb = pow(vColor.rgb, vec3(2.2));\n#endif",
    );
    shader.fragmentShader = "uniform float fogMax;\n" + shader.fragmentShader.replace(
      "#include <fog_fragment>",
      `#ifdef USE_FOG
        float haze = min(smoothstep(fogNear, fogFar, vFogDepth), fogMax);
        gl_FragColor.rgb = mix(gl_FragColor.rgb, ${fogged}, haze);
      #endif`,
    );
    if (!uniforms.decal) return;
    shader.vertexShader = "attribute vec2 decalUv;\nvarying vec2 vDecalUv;\n" +
      after(shader.vertexShader, "uv_vertex", "vDecalUv = decalUv;");
    shader.fragmentShader = "uniform sampler2D decal;\nvarying vec2 vDecalUv;\n" + after(
      shader.fragmentShader,
      "map_fragment",
      `vec4 over = texture2D(decal, vDecalUv);
      diffuseColor.rgb = mix(diffuseColor.rgb, over.rgb, over.a);`,
    );
  };
}
