// What the installed build can take of an event, and what it cannot.
import type { EventSpec, ResolvedEvent } from "../../event/event.ts";
import { DATA_KINDS, type DataKind } from "../../event/pack.ts";
import { DATA_FILES } from "../../formats/installation.ts";
import { writePolicyFile } from "../../formats/policy/edit-file.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import { RACE_MODES, UNLIMITED_SETS } from "../../formats/race-settings.ts";
import { isPitItem } from "../../formats/track/items.ts";
import { type Generation, GENERATIONS } from "../../formats/tuning/generations.ts";
import { type Difficulty, readTuning } from "../../formats/tuning/tuning.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import { attributeText, firstChild } from "../../formats/xml/tree.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import { counted, listInWords } from "../../lib/words.ts";
import { readWithinLimit } from "../disk-source.ts";
import { findDataFile, type GameFolders } from "../find-game.ts";

const POLICY_NAME = "pitwall";

export interface Build {
  isMod: boolean;
  /** Unknown in the stock game, and where the installed tuning is broken. */
  generation?: Generation;
  /** In the order of the game's numbers for them. */
  difficulties: string[];
  /** The texts of its own files. Only a build that reads an overlay has one. */
  own: Partial<Record<DataKind, string>>;
}

/** The files to give the game, and as sentences all that it has to go without. */
export interface Fit {
  data: Map<string, Bytes>;
  rules: Map<string, Bytes>;
  leftOut: string[];
}

/** Told from its data, since a program works only with its own. */
export async function installedBuild(game: GameFolders): Promise<Build> {
  const own: Build["own"] = {};
  for (const kind of DATA_KINDS) {
    const file = findDataFile(game, DATA_FILES[kind]);
    if (file) own[kind] = decodeText(await readWithinLimit(file, file));
  }
  const text = own.tuning ?? "";
  const { root } = scanXml(text, DATA_FILES.tuning);
  const levels = (root && firstChild(root, "difficulties"))?.children ?? [];
  return {
    isMod: /<tyres\b/.test(text),
    generation: readOr(() => readTuning(text).generation, undefined),
    difficulties: levels.map((level) => attributeText(level, "name") ?? ""),
    own,
  };
}

/** The stock game has no Casual, and then gets Novice. */
export function difficultyNumber({ difficulties }: Build, difficulty: Difficulty): number {
  return Math.max(0, difficulties.indexOf(difficulty));
}

function named(things: readonly [isUsed: unknown, name: string][]): string {
  return listInWords(things.filter(([isUsed]) => isUsed).map(([, name]) => name));
}

export function fitToBuild(build: Build, spec: EventSpec, event: ResolvedEvent): Fit {
  const { settings, items, policy, tuning } = event;
  const fit: Fit = { data: new Map(), rules: new Map(), leftOut: [] };
  const differs = (kind: DataKind): boolean => !!spec[kind] && spec[kind].text !== build.own[kind];
  const give = (kind: DataKind): void => {
    if (differs(kind)) fit.data.set(DATA_FILES[kind], encodeText(spec[kind]!.text));
  };
  const hasPolicy = writePolicy(policy) !== writePolicy(NORMAL_POLICY);
  const setUp: [unknown, string][] = [
    [hasPolicy, "the item policy"],
    [settings.fuelMode !== "off", "fuel"],
    [settings.allocation.some((sets) => sets !== UNLIMITED_SETS), "the limit on sets"],
    [settings.globalPowerups, "global powerups"],
  ];
  if (settings.mode !== "normal" && settings.mode !== "time-trial") {
    fit.leftOut.push(`${RACE_MODES[settings.mode]} is started as a normal race.`);
  }
  if (build.own.overlay !== undefined) give("overlay");
  else if (items.some(({ origin }) => origin === "overlay")) {
    fit.leftOut.push("This build has no overlay database, so the overlay's items are missing.");
  }
  if (!build.isMod) {
    const pits = items.filter(isPitItem).length;
    const lost = named([
      [pits, `the ${counted(pits, "changer or pump", "changers and pumps")}`],
      [differs("tuning"), "the tuning"],
      [differs("odds"), "the box odds"],
      ...setUp,
    ]);
    fit.leftOut.push(
      `This is the stock game, which has no tyres${lost && `, and goes without ${lost}`}.`,
    );
    return fit;
  }
  give("odds");
  // A tuning that we cannot read is given as it is, so that the game says what it makes of it.
  const isReadable = spec.tuning && readOr(() => readTuning(spec.tuning!.text), false);
  if (isReadable && build.generation && build.generation !== tuning.generation) {
    const [ours, its] = [tuning.generation, build.generation].map((one) => GENERATIONS[one].label);
    fit.leftOut.push(
      `The tuning is for another build (${ours}) than this one (${its}), which keeps its own.`,
    );
  } else give("tuning");
  if (hasPolicy) fit.rules.set(`${POLICY_NAME}.xml`, encodeText(writePolicyFile(policy)));
  if (named(setUp)) {
    const offer = hasPolicy ? ` The policy is listed there as “${POLICY_NAME}”.` : "";
    fit.leftOut.push(
      `The game takes ${
        named(setUp)
      } only from its own race setup screen, which is in the menu after the race.${offer}`,
    );
  }
  return fit;
}
