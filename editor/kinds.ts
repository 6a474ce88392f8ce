// Every kind of document. Opening, following the disk, checking, merging and saving all go by this
// table, so a new kind is one more entry. What is slow to load is imported where it is called.
import type { Finding } from "../checks/finding.ts";
import type { EventSpec } from "../event/event.ts";
import { DATA_FILES } from "../formats/installation.ts";
import { describePolicy } from "../formats/policy/describe.ts";
import { writePolicyFile } from "../formats/policy/edit-file.ts";
import { NORMAL_POLICY } from "../formats/policy/policy.ts";
import { NEW_POLICY_FILE, POLICY_ROOT, readPolicyFile } from "../formats/policy/read.ts";
import { SETTINGS_FILE } from "../formats/race-settings.ts";
import { LICENCE_FILE } from "../formats/track/info.ts";
import { EMPTY_OVERLAY } from "../formats/track/overlay.ts";
import type { TrackInfo } from "../formats/track/track.ts";
import { LANE_FILE } from "../lane/names.ts";
import type { Bytes } from "../lib/files.ts";
import { readOr } from "../lib/problem.ts";
import type { NamedText } from "../lib/text.ts";
import { NEW_SEASON, SEASON_FILE, writeSeason } from "../season/season.ts";

export interface Kind {
  title: string;
  /** Its usual name. */
  file: string;
  /** The folder that it saves to, or the user's `own`. One that lives in the `draft` is never unsaved. */
  home: "track" | "data" | "rules" | "own" | "draft";
  /** The page that shows it. */
  page: string;
  /** The root element by which a dropped file is recognised. */
  root?: string;
  /** Its text until a file is opened. Without one, there is then no document. */
  blank?: string;
  /** For a track's file that may have another name, by track.xml or among the folder's paths. */
  nameIn?: (info: TrackInfo, paths: readonly string[]) => string | undefined;
  /** Its text has one character for each byte. */
  picture?: boolean;
  /** Its meaning in sentences, for a file that people cannot read as it is. */
  inWords?: (text: string) => string;
  check?: (file: NamedText, event: EventSpec) => Promise<readonly Finding[]>;
  /** Both sets of changes to `base`, or null if they clash. By default it goes line by line. */
  merge?: (base: string, mine: string, theirs: string) => Promise<string | null>;
  /** The files beside it that follow from its text, by name. Empty bytes where the text is empty. */
  generates?: (text: string) => Promise<Map<string, Bytes>>;
  /** How long a saved change lasts, and when the game sees it. */
  lasts?: string;
  /** What to know of a file that began as Pitwall's default, and not as the user's own. */
  ifBuiltIn?: string;
}

const checks = (): Promise<typeof import("../event/check-event.ts")> =>
  import("../event/check-event.ts");

const UNTIL_UPDATE = "A game update replaces this file. Restart the game to see it.";

const TABLE = {
  scene: {
    title: "Track",
    file: "scene.xml",
    home: "track",
    page: "track",
    root: "scene",
    nameIn: (info) => info.sceneFile,
    check: async (file, event) => (await checks()).sceneFindings(file, event),
    lasts:
      "If an export or an update of the add-on replaces this file, Pitwall offers the pits again.",
  },
  info: { title: "Track details", file: "track.xml", home: "track", page: "track" },
  quads: {
    title: "Driveline",
    file: "quads.xml",
    home: "track",
    page: "track",
    nameIn: (info) => info.quadsFile,
  },
  graph: {
    title: "Driveline graph",
    file: "graph.xml",
    home: "track",
    page: "track",
    nameIn: (info) => info.graphFile,
  },
  materials: { title: "Materials", file: "materials.xml", home: "track", page: "track" },
  screenshot: {
    title: "Screenshot",
    file: "screenshot.jpg",
    home: "track",
    page: "track",
    nameIn: ({ screenshot }) =>
      /^[^/\\]+\.(?:png|jpe?g)$/i.test(screenshot) ? screenshot : undefined,
    picture: true,
    merge: () => Promise.resolve(null),
  },
  licence: {
    title: "Licence and credits",
    file: "licenses.txt",
    home: "track",
    page: "track",
    nameIn: (_, paths) => paths.find((path) => LICENCE_FILE.test(path)),
  },
  lane: {
    title: "Pit lane",
    file: LANE_FILE,
    home: "track",
    page: "track",
    generates: async (text) => (await import("../lane/files.ts")).generatedFrom(text),
  },
  overlay: {
    title: "Overlay database",
    file: DATA_FILES.overlay,
    home: "data",
    page: "track",
    root: "overlay",
    blank: EMPTY_OVERLAY,
    check: async (file, event) => (await checks()).overlayFindings(file, event),
    merge: async (...texts) =>
      (await import("../formats/track/overlay-merge.ts")).mergeOverlays(...texts),
    lasts: "It survives add-on updates, but not a game update. Restart the game to see it.",
    ifBuiltIn:
      "This holds only your entries. If your game has an overlay database, open that first, or its other tracks lose their pits.",
  },
  policy: {
    title: "Rules",
    file: NEW_POLICY_FILE,
    home: "rules",
    page: "rules",
    root: POLICY_ROOT,
    blank: writePolicyFile(NORMAL_POLICY),
    inWords: (text) => readOr(() => describePolicy(readPolicyFile(text, "").policy), ""),
    check: async (file, event) => (await checks()).policyFindings(file, event),
    lasts: "The game lists it under Rules on the track screen.",
  },
  tuning: {
    title: "Tyres and karts",
    file: DATA_FILES.tuning,
    home: "data",
    page: "tyres",
    root: "characteristics",
    check: async (file) => (await checks()).tuningFindings(file),
    lasts: UNTIL_UPDATE,
    ifBuiltIn:
      "This is written for the current version of the mod only. For an older one, use “Carry into my file…” on the Tyres page.",
  },
  odds: {
    title: "Box odds",
    file: DATA_FILES.odds,
    home: "data",
    page: "rules",
    root: "powerup",
    check: async (file) => (await checks()).oddsFindings(file),
    lasts: UNTIL_UPDATE,
  },
  settings: {
    title: "Race settings",
    file: SETTINGS_FILE,
    home: "draft",
    page: "rules",
    blank: "",
  },
  season: {
    title: "Season",
    file: SEASON_FILE,
    home: "own",
    page: "season",
    blank: writeSeason(NEW_SEASON),
    lasts:
      "Drop it on Pitwall to open it again. The shared rules and tuning are files of their own.",
  },
  /** The season's rules, set aside while a round with rules of its own is open. */
  sharedRules: { title: "Shared rules", file: NEW_POLICY_FILE, home: "draft", page: "season" },
  server: {
    title: "Server config",
    file: "server_config.xml",
    home: "own",
    page: "season",
    root: "server-config",
    check: async (file, event) => (await checks()).serverFindings(file, event),
    lasts: "Stop the server before you replace its config. It holds the admin passwords.",
  },
  /** The name, passwords and options of a server that Pitwall sets up. The event gives the rest. */
  hosting: { title: "Server", file: "server_config.xml", home: "draft", page: "season" },
  /** Who is planned for, and what the user is trying out. */
  study: { title: "Strategy", file: "study.json", home: "draft", page: "strategy", blank: "" },
} satisfies Record<string, Kind>;

export type DocumentKind = keyof typeof TABLE;

export const KINDS: Readonly<Record<DocumentKind, Kind>> = TABLE;

export function kindsIn(...homes: Kind["home"][]): DocumentKind[] {
  return (Object.keys(KINDS) as DocumentKind[]).filter((kind) =>
    homes.length === 0 || homes.includes(KINDS[kind].home)
  );
}
