import type { Bytes } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { readZip } from "../../lib/zip.ts";
import { readB3d } from "./b3d.ts";
import type { Mesh } from "./mesh.ts";
import { readSpm } from "./spm.ts";

/** The file's extension chooses the reader, as in the game. */
export function readMesh(bytes: Bytes, file: string): Mesh {
  const extension = file.slice(file.lastIndexOf(".")).toLowerCase();
  if (extension === ".spm") return readSpm(bytes, file);
  if (extension === ".b3d") return readB3d(bytes, file);
  if (extension === ".b3dz") {
    const mostBytes = Math.min(LIMITS.meshBytes, bytes.length * LIMITS.meshPacking);
    const [first = new Uint8Array()] = readZip(bytes, file, mostBytes).values();
    return readB3d(first, file);
  }
  throw new InputError({ file, message: "A model must be an .spm, .b3d or .b3dz file." });
}
