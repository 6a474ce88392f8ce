/** A point or direction in the game's frame: left-handed, x right, y up, z forward. */
export type Vec3 = readonly [x: number, y: number, z: number];
