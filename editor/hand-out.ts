// What goes to the players: the briefing, their pack and the link. It is for the races that the
// server part has chosen, which are the open event or the whole season.
import { hasErrors } from "../checks/finding.ts";
import { oddsFindings, tuningFindings } from "../event/check-event.ts";
import { policyIn } from "../event/event.ts";
import { installNote, NOTE_FILE } from "../event/install-note.ts";
import { writeLinkFragment } from "../event/link.ts";
import {
  DATA_FOLDER,
  DATA_KINDS,
  type DataKind,
  type EventPack,
  type PackedTrack,
  packFiles,
  trackFolder,
} from "../event/pack.ts";
import { DATA_FILES, fingerprint } from "../formats/installation.ts";
import { policyNameProblem, safePolicyName } from "../formats/policy/edit-file.ts";
import { StockTuningError } from "../formats/tuning/tuning.ts";
import { decodeText, encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { writeZip } from "../lib/zip.ts";
import { type Briefing, BRIEFING_FILE, briefingPage } from "../season/briefing.ts";
import { roundTitle, writeSeason } from "../season/season.ts";
import { questionAbout } from "./all-tracks.ts";
import { bytesOf, isEdited } from "./documents.ts";
import { eventOf } from "./event.ts";
import type { RunOptions } from "./jobs.ts";
import { kindsIn } from "./kinds.ts";
import { oddsOf } from "./rules/odds-file.ts";
import { savingOf } from "./saving.ts";
import { type KnownTrack, seasonOf } from "./season/calendar.ts";
import { serverOf } from "./season/server.ts";
import { differsForOthers, trackForOthers } from "./track/track-documents.ts";
import { part } from "./workspace.ts";

/** What a pack may hold besides the policy and the race settings. */
export type PackPart = DataKind | "scene";

const PACK_PARTS: readonly PackPart[] = ["scene", ...DATA_KINDS];
/** Those that decide a race. Pictures and sounds may differ from player to player. */
const DECIDING_FILE = /\.(?:xml|spm|b3dz?)$/i;

export interface PackChoice {
  part: PackPart;
  /** It differs from what the players' game has, as far as Pitwall can tell. */
  changed: boolean;
}

export const handOutOf = part((workspace) => {
  const { documents } = workspace;
  const { compounds, openRound, season, sharedSpec, spec, tuningError } = eventOf(workspace);
  const { servedRounds, venues } = serverOf(workspace);

  /** The stock game's file of that name, which the mod cannot load. */
  function isStock(part: PackPart): boolean {
    if (part === "tuning") return tuningError.peek() instanceof StockTuningError;
    return part === "odds" && !!oddsOf(workspace).oddsFile.peek()?.stockLayout;
  }

  /** A tuning or odds with any error, since every player gets it, and pits that an edit broke. */
  async function unfitParts(): Promise<PackPart[]> {
    const { odds, tuning } = spec.peek();
    const unfit = await Promise.all(PACK_PARTS.map(async (part) => {
      const document = documents[part].peek();
      if (part === "odds") return odds && hasErrors(oddsFindings(odds));
      if (part === "tuning") return tuning && hasErrors(tuningFindings(tuning));
      return isEdited(document) && hasErrors(await savingOf(workspace).newErrorsIn(document!));
    }));
    return PACK_PARTS.filter((_, at) => unfit[at]);
  }

  /** Throws an `InputError` if a round's track is not here. */
  function tracksHere(): KnownTrack[] {
    return venues.peek().map(({ here, name }) => {
      if (here) return here;
      throw new InputError({
        file: name,
        message: "The track is not here. Drop its folder or zip first.",
      });
    });
  }

  /** Each once, with the fingerprints of its files. */
  function packedTracks(): Promise<(PackedTrack & { prints: [string, string][] })[]> {
    const tracks = new Map(tracksHere().map((track) => [track.key, track]));
    return Array.fromAsync(tracks.values(), async ({ key, name, source, ident }) => {
      const { folder, needed } = await trackForOthers(workspace, { key, name });
      const printOf = async (path: string): Promise<[string, string]> => [
        trackFolder({ source, ident, name }) + path,
        await fingerprint(await folder.read(path)),
      ];
      const prints = await Array.fromAsync(
        folder.paths.filter((path) => DECIDING_FILE.test(path)),
        printOf,
      );
      return { source, ident, name, files: needed, prints };
    });
  }

  /** Those of which the event has a file that the mod can use. */
  function ownDataKinds(): DataKind[] {
    return DATA_KINDS.filter((kind) => {
      const document = documents[kind].peek();
      return document && (isEdited(document) || !(document.builtIn || isStock(kind)));
    });
  }

  async function packChoices(): Promise<PackChoice[]> {
    const changed = (await packedTracks()).some(({ files }) => files.size > 0);
    const data = ownDataKinds().map(async (part) => ({
      part,
      changed: await differsForOthers(workspace, documents[part].peek()!),
    }));
    return [...changed ? [{ part: "scene", changed } as const] : [], ...await Promise.all(data)];
  }

  function eventName(): string {
    return servedRounds.peek().length > 0 ? season.peek().name : workspace.contents.peek().name;
  }

  function policyName(name: string): string {
    return policyNameProblem(name) ? safePolicyName(name) : name;
  }

  async function packOf(parts: ReadonlySet<PackPart>): Promise<EventPack> {
    const rounds = servedRounds.peek();
    const policy = (rounds.length > 0 && documents.sharedRules.peek()) || documents.policy.peek()!;
    const tracks = await packedTracks();
    const data = ownDataKinds().map((kind) => [kind, bytesOf(documents[kind].peek()!)] as const);
    const prints = await Array.fromAsync(
      data,
      async ([kind, bytes]) => [DATA_FOLDER + DATA_FILES[kind], await fingerprint(bytes)],
    );
    // Results and what the stewards made of them are no part of the event.
    const calendar = {
      ...season.peek(),
      rounds: rounds.map((round) => ({ ...round, race: undefined })),
      races: [],
      penalties: [],
    };
    return {
      name: eventName(),
      settings: (rounds.length > 0 ? sharedSpec : spec).peek().settings,
      policy: { name: policyName(policy.name), bytes: bytesOf(policy) },
      data: new Map(data.filter(([kind]) => parts.has(kind))),
      tracks: tracks.map((track) => parts.has("scene") ? track : { ...track, files: new Map() }),
      season: rounds.length > 0 ? writeSeason(calendar) : undefined,
      fingerprints: Object.fromEntries([...prints, ...tracks.flatMap(({ prints }) => prints)]),
    };
  }

  async function briefingOf(pack: EventPack, options?: RunOptions): Promise<Briefing> {
    const [tracks, isSeason] = [tracksHere(), servedRounds.peek().length > 0];
    const races = await Array.fromAsync(venues.peek(), ({ spec }, at) => {
      const round = isSeason ? at : openRound.peek() && workspace.contents.peek().round;
      const title = round === undefined ? tracks[at].name : roundTitle(season.peek(), round);
      const question = {
        ...questionAbout(workspace, tracks[at].key),
        spec: { ...spec, scene: undefined, ident: tracks[at].ident },
        title,
      };
      return workspace.workers.run("brief", question, { ...options, thread: "rounds" });
    });
    const files = [
      ...pack.data.keys().map((kind) => DATA_FILES[kind]),
      ...pack.tracks.filter(({ files }) => files.size > 0).map(trackFolder),
    ];
    return { name: pack.name, races, files };
  }

  async function briefing(parts: ReadonlySet<PackPart>): Promise<Briefing> {
    return briefingOf(await packOf(parts));
  }

  async function packZip(parts: ReadonlySet<PackPart>): Promise<Bytes> {
    const pack = await packOf(parts);
    const policy = policyIn({ file: pack.policy.name, text: decodeText(pack.policy.bytes) });
    const offered = compounds.peek().filter(({ selectable }) => selectable).length;
    return writeZip(
      packFiles(pack)
        .set(NOTE_FILE, encodeText(installNote(pack, policy, offered)))
        .set(BRIEFING_FILE, encodeText(briefingPage(await briefingOf(pack)))),
    );
  }

  /** For the open event. `missing` is what a link cannot carry, and both sides are told of it. */
  function link(choices: readonly PackChoice[]): { fragment: string; missing: string[] } {
    const { source, ident, name } = seasonOf(workspace).shownTrack.peek();
    const isEditedTrack = kindsIn("track").some((kind) => isEdited(documents[kind].peek()));
    const words = {
      scene: source === "dropped"
        ? `the track ${name}`
        : source === "installed" || isEditedTrack
        ? `the changes to ${name}`
        : [],
      overlay: "the overlay database",
      tuning: "the tuning",
      odds: "the box odds",
    };
    const missing = choices.filter(({ changed }) => changed).flatMap(({ part }) => words[part]);
    const fragment = writeLinkFragment({
      name: workspace.contents.peek().name,
      policy: policyIn(spec.peek().policy),
      policyFile: policyName(documents.policy.peek()!.name),
      settings: spec.peek().settings,
      track: { source, ident, name },
      missing,
    });
    return { fragment, missing };
  }

  return { unfitParts, packChoices, eventName, briefing, packZip, link };
});
