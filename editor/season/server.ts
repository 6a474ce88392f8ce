// The server for the open event or season: a config that was opened, or one that Pitwall sets up.
import { computed, signal } from "@preact/signals";
import type { Finding } from "../../checks/finding.ts";
import { checkServerConfig } from "../../checks/server/check-config.ts";
import { policyIn } from "../../event/event.ts";
import { DATA_FOLDER, trackFolder } from "../../event/pack.ts";
import { DATA_FILES } from "../../formats/installation.ts";
import { readOdds } from "../../formats/odds/read.ts";
import { setPolicy, writePolicyFile } from "../../formats/policy/edit-file.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import {
  readServerConfig,
  type ServerValues,
  setServerValues,
} from "../../formats/server/config.ts";
import {
  changeRace,
  configuredPolicy,
  configuredSettings,
  configuredTracks,
  raceValues,
  type ServerRace,
  unmetSettings,
} from "../../formats/server/race.ts";
import { isSameTrack } from "../../formats/track/ident.ts";
import { encodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import { InputError, readOr } from "../../lib/problem.ts";
import { applyChanges, changesBetween, type NamedText, type TextChange } from "../../lib/text.ts";
import { MOST_ROUNDS, type Round, roundSpec } from "../../season/season.ts";
import {
  freshPassword,
  identOnServer,
  newServerConfig,
  type ServerFiles,
  serverFiles,
  withRaces,
} from "../../season/server-files.ts";
import {
  builtInDocument,
  bytesOf,
  type Document,
  documentOf,
  type TrackName,
} from "../documents.ts";
import { eventOf } from "../event.ts";
import { trackForOthers } from "../track/track-documents.ts";
import { type Changes, part, type Transaction, type Workspace } from "../workspace.ts";
import { type KnownTrack, seasonOf } from "./calendar.ts";

const PAGE = "season";

/** What a config leaves to an external one stays as the event has it. */
function valuesIn(workspace: Workspace, { text, file }: NamedText): ServerValues | null {
  const external = raceValues(serverOf(workspace).races.value[0]);
  return readOr(() => readServerConfig(text, file, external).values, null);
}

/** Gives the shared event what a config says. With `before`, only what has changed since. */
function eventChanges(workspace: Workspace, values: ServerValues, before?: ServerValues): Changes {
  const { sharedChanges, sharedSettings } = eventOf(workspace);
  const shared = sharedSettings.peek();
  const old = new Map(Object.entries(before ? configuredSettings(before, shared) : {}));
  const changed = Object.entries(configuredSettings(values, shared))
    .filter(([name, value]) => JSON.stringify(old.get(name)) !== JSON.stringify(value));
  const rules = workspace.documents.sharedRules.peek() ?? workspace.documents.policy.peek()!;
  const keepsRules = before?.["item-policy"] === values["item-policy"] ||
    writePolicy(policyIn({ file: "", text: rules.text })) === writePolicy(configuredPolicy(values));
  return {
    settings: sharedChanges(Object.fromEntries(changed)),
    [rules.id]: keepsRules ? [] : setPolicy(rules.text, configuredPolicy(values)),
  };
}

/** A config becomes the event. Its policy goes into a file of its own, not over the open one. */
export function serverOpening(
  workspace: Workspace,
  server: Document,
): Omit<Transaction, "label"> & { page: string } {
  const values = valuesIn(workspace, { file: server.name, text: server.text });
  if (!values) return { open: { server }, page: PAGE };
  const { open, changes, contents } = seasonOf(workspace).closing();
  const policy = builtInDocument("policy", writePolicyFile(configuredPolicy(values)));
  const { settings } = eventChanges(workspace, values);
  return {
    open: { ...open, server, policy },
    changes: { ...changes, settings },
    contents,
    page: PAGE,
  };
}

/** The first track that a config names, if it is here. */
export async function serverTrack(
  workspace: Workspace,
  { name, text }: Document,
): Promise<TrackName | undefined> {
  const values = valuesIn(workspace, { file: name, text });
  const [ident] = values ? configuredTracks(values) : [];
  await seasonOf(workspace).tracksListed;
  const track = ident === undefined ? ident : seasonOf(workspace).findTrack(ident);
  if (ident && !track) {
    workspace.notify(`${name} races on ${ident}, which is not here.`, "question");
  }
  return track && { key: track.key, name: track.name };
}

export const serverOf = part((workspace) => {
  const { documents } = workspace;
  const { compounds, fileTuning, hasOverlay, season, sharedSpec, spec } = eventOf(workspace);
  const { addRounds, findTrack, roundTrack, shownTrack } = seasonOf(workspace);

  /** Leaves the calendar out, for handing out one round. */
  const onlyOpenEvent = signal(false);
  const servedRounds = computed(() => onlyOpenEvent.value ? [] : season.value.rounds);

  /** Each round, or without any the open event. `here` is missing with its track. */
  const venues = computed(() => {
    const rounds = servedRounds.value;
    if (rounds.length === 0) {
      return [{ ...shownTrack.value, here: shownTrack.value, spec: spec.value }];
    }
    return rounds.map((round) => {
      const here = findTrack(round.track.ident, round.track.source);
      return { ...here ?? round.track, here, spec: roundSpec(sharedSpec.value, round) };
    });
  });

  const races = computed(() =>
    venues.value.map(({ ident, source, spec: { settings, policy } }): ServerRace => ({
      ident: identOnServer(ident, source === "installed"),
      settings,
      policy: policyIn(policy),
      compounds: compounds.value,
    }))
  );

  // A config that was opened gets each change of the race that it starts with, and no other.
  workspace.followers.push(() => {
    const opened = documents.server.peek();
    const before = opened && races.peek()[0];
    return (): Changes => {
      const { id, text = "" } = documents.server.peek() ?? {};
      if (!before || id !== opened.id) return {};
      return { server: readOr(() => changeRace(text, before, races.peek()[0]), []) };
    };
  });

  /** Whether the config is a file of the user's, which changes only where they change the event. */
  const isOpened = computed(() => documents.server.value !== null);
  const document = computed(() => documents.server.value ?? documents.hosting.value);

  /** Null until one is opened or set up. It holds the passwords. */
  const config = computed((): NamedText | null => {
    if (!document.value) return null;
    const stored = { file: document.value.name, text: document.value.text };
    if (isOpened.value) return stored;
    const unneeded = setServerValues(stored.text, { "server-configurable": false });
    return withRaces({ ...stored, text: applyChanges(stored.text, unneeded) }, races.value);
  });

  const values = computed(() => config.value && valuesIn(workspace, config.value));

  /** The settings in which an opened config is not set up for the event or the season. */
  const unmet = computed(() =>
    isOpened.value && values.value ? unmetSettings(values.value, races.value) : []
  );

  /** Of an opened config that names several tracks, those that the calendar has no round for. */
  const tracksWithoutRound = computed((): Round["track"][] => {
    const named = isOpened.value && values.value ? configuredTracks(values.value) : [];
    if (named.length < 2) return [];
    const { rounds } = season.value;
    for (const { track } of rounds) {
      const at = named.findIndex((ident) => isSameTrack(ident, track.ident));
      if (at >= 0) named.splice(at, 1);
    }
    return named.slice(0, MOST_ROUNDS - rounds.length).map(roundTrack);
  });

  /** The config stays as it is, since it races them already. */
  function addTracksAsRounds(): void {
    const { laps, reverse } = sharedSpec.peek().settings;
    const rounds = tracksWithoutRound.peek().map((track) => ({ track, laps, reverse }));
    addRounds("Make rounds of the server's tracks", rounds);
  }

  function usable(kind: "tuning" | "odds"): Bytes | undefined {
    const own = documents[kind].value;
    const isRead = kind === "tuning"
      ? fileTuning.value
      : own && readOr(() => readOdds(own.text, own.name), null);
    return own && isRead ? bytesOf(own) : undefined;
  }

  const files = computed((): ServerFiles | null =>
    values.value &&
    serverFiles({
      config: config.value!,
      races: races.value,
      tuning: usable("tuning"),
      odds: usable("odds"),
    })
  );

  /** `pits` are the pit items of each race's track, where they are known. */
  function findingsWith(pits: readonly (number | undefined)[]): Finding[] {
    const counts = races.value.flatMap(({ ident }, at) =>
      pits[at] === undefined ? [] : [[ident, pits[at]] as const]
    );
    const context = { compounds: compounds.value, races: races.value, pits: new Map(counts) };
    return checkServerConfig(config.value!, {
      ...context,
      freshPassword: () => freshPassword(crypto),
    });
  }

  function setUp(): void {
    const { name, rounds } = season.peek();
    const title = rounds.length > 0 ? name : workspace.contents.peek().name;
    const { file, text } = newServerConfig(title, races.peek(), crypto);
    const hosting = documentOf("hosting", { name: file, bytes: encodeText(text) });
    workspace.dispatch({ label: "Set up a server", open: { hosting } });
  }

  function close(): void {
    workspace.dispatch({ label: "Close the server", open: { [document.peek()!.kind]: null } });
  }

  /** `changes` are to the text of `config`. One that decides the race changes the event too. */
  function edit(label: string, changes: readonly TextChange[]): void {
    const { id, text } = document.peek()!;
    const after = { ...config.peek()!, text: applyChanges(config.peek()!.text, changes) };
    const [now, before] = [valuesIn(workspace, after), values.peek()];
    const event = now && before ? eventChanges(workspace, now, before) : {};
    workspace.dispatch({ label, changes: { ...event, [id]: changesBetween(text, after.text) } });
  }

  function change(label: string, changed: Partial<ServerValues>): void {
    edit(label, setServerValues(config.peek()!.text, changed));
  }

  function matchEvent(): void {
    const { text } = withRaces(config.peek()!, races.peek());
    const changes = { server: changesBetween(config.peek()!.text, text) };
    workspace.dispatch({ label: "Set the server up for the event", changes });
  }

  async function trackFiles(track: KnownTrack): Promise<[string, Bytes][]> {
    const { needed } = await trackForOthers(workspace, { key: track.key, name: track.name });
    const ident = identOnServer(track.ident, track.source === "installed");
    return [...needed].map(([path, bytes]) => [trackFolder({ ...track, ident }) + path, bytes]);
  }

  /** All that the server needs, by path. It holds the passwords. */
  async function allFiles(): Promise<Map<string, Bytes>> {
    const missing = venues.peek().find(({ here }) => !here);
    if (missing && missing.source !== "installed") {
      const message = "The track is not here. Drop its folder or zip first.";
      throw new InputError({ file: missing.name, message });
    }
    const tracks = new Map(venues.peek().flatMap(({ here }) => here ? [[here.key, here]] : []));
    const all = new Map([
      ...files.peek()!.files,
      ...(await Array.fromAsync(tracks.values(), trackFiles)).flat(),
    ]);
    if (isOpened.peek()) all.set(document.peek()!.name, bytesOf(document.peek()!));
    // A server that exists has results, which an empty database must not replace.
    if (isOpened.peek()) all.delete(files.peek()!.database);
    if (hasOverlay.peek()) {
      all.set(DATA_FOLDER + DATA_FILES.overlay, bytesOf(documents.overlay.peek()!));
    }
    return all;
  }

  return {
    onlyOpenEvent,
    servedRounds,
    venues,
    races,
    isOpened,
    config,
    values,
    unmet,
    tracksWithoutRound,
    addTracksAsRounds,
    files,
    findingsWith,
    setUp,
    close,
    edit,
    change,
    matchEvent,
    allFiles,
  };
});
