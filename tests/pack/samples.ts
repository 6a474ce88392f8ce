import { readPolicy } from "../../formats/policy/read.ts";
import { encodeText } from "../../lib/encoding.ts";
import { ENDURANCE, policyFile } from "../policy/samples.ts";

export const SETTINGS = {
  laps: 25,
  reverse: true,
  difficulty: "hard",
  fuelMode: "weightless",
  allocation: [2, 1, -1, 0],
  wildcards: 1,
  banCheat: false,
  allocationPenalties: false,
  globalPowerups: true,
  mode: "normal",
  online: true,
};

/** What link-v1.txt holds. */
export const SHARED_RULES = {
  name: "Coupe d'été",
  policy: readPolicy(ENDURANCE),
  settings: SETTINGS,
};

/** What pack-v1.zip holds. */
export const PACK = {
  name: "Coupe d'été",
  settings: SETTINGS,
  policy: { name: "cup.xml", bytes: encodeText(policyFile(ENDURANCE)) },
  data: new Map([["overlay", encodeText("<overlay>\r\n</overlay>\r\n")]]),
  tracks: [{
    source: "installed",
    ident: "addon_ring",
    name: "The Ring",
    files: new Map([["scene.xml", encodeText("<scene/>\n")]]),
  }],
  fingerprints: {},
};

export function fixture(name) {
  return Deno.readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
}
