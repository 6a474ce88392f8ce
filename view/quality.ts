interface Quality {
  antialias: boolean;
  anisotropy: number;
  /** Larger pictures cost four times the memory for detail that is only seen from a metre away. */
  pictureSize: number;
  /** While pictures stream in, drawing after each would keep the machine from loading the rest. */
  loadingRedrawMs: number;
}

const GRAPHICS_CARD: Quality = {
  antialias: true,
  anisotropy: 8,
  pictureSize: 1024,
  loadingRedrawMs: 250,
};
const SOFTWARE: Quality = {
  antialias: false,
  anisotropy: 1,
  pictureSize: 512,
  loadingRedrawMs: Infinity,
};

let found: Quality | undefined;

/** Virtual machines and browsers without hardware acceleration draw on the processor. */
export function quality(): Quality {
  return found ??= /swiftshader|llvmpipe|software|basic render/i.test(rendererName())
    ? SOFTWARE
    : GRAPHICS_CARD;
}

function rendererName(): string {
  const probe = document.createElement("canvas").getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? probe!.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}
