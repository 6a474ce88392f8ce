// The files of a lane in its track's folder. Apart from the rest, since every page loads these.

export const LANE_FILE = "pitwall-lane.json";
export const MODELS = { solid: "pitwall-lane.spm", markings: "pitwall-lane-markings.spm" };
export const TEXTURES = {
  surface: "pitwall-lane-surface.png",
  paint: "pitwall-lane-paint.png",
  signs: "pitwall-lane-signs.png",
};
/** The files that are made from the description. */
export const GENERATED_FILES = [...Object.values(MODELS), ...Object.values(TEXTURES)];
