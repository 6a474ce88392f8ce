// The season's rounds: changing them, finding their tracks, and making one the open event.
import { computed, signal } from "@preact/signals";
import { DEMO_IDENT } from "../../demo/name.ts";
import { writePolicyFile } from "../../formats/policy/edit-file.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import type { TrackCard } from "../../formats/installation.ts";
import { isSameTrack } from "../../formats/track/ident.ts";
import { readOr } from "../../lib/problem.ts";
import { changesBetween } from "../../lib/text.ts";
import { matchRounds } from "../../season/races.ts";
import { NEW_SEASON, type Round, type Season } from "../../season/season.ts";
import { builtInDocument, savedText, type TrackName } from "../documents.ts";
import { DEMO } from "../draft.ts";
import { eventOf } from "../event.ts";
import { isSceneAlone, trackKey } from "../game-files.ts";
import { part, type Transaction } from "../workspace.ts";

export type SeasonTab = "calendar" | "results" | "standings" | "server";

/** A track that can be opened here, with what a round says to find it again. */
export type KnownTrack = TrackName & Round["track"];

type Swap = Pick<Transaction, "open" | "changes">;

const PAGE = "season";

export const seasonOf = part((workspace) => {
  const { documents } = workspace;
  const { season, seasonChanges, openRound, raceSettings } = eventOf(workspace);
  const tab = signal<SeasonTab>("calendar");

  /** Null until they have been listed. */
  const installed = signal<readonly TrackCard[] | null>(workspace.files ? null : []);
  const tracksListed = workspace.files?.trackCards().catch(() => [])
    .then((cards) => void (installed.value = cards));

  function known({ key, name }: TrackName): KnownTrack {
    const ref = workspace.refOf(key);
    const own = ref.source === "demo" ? DEMO_IDENT : ref.ident;
    return { key, name, source: ref.source, ident: workspace.contents.value.idents[key] ?? own };
  }

  const tracks = computed((): KnownTrack[] =>
    [
      DEMO,
      ...workspace.contents.value.dropped.filter(({ key }) => !isSceneAlone(workspace.refOf(key))),
      ...(installed.value ?? []).filter(({ isRace }) => isRace)
        .map(({ ident, name }) => ({ key: trackKey({ source: "installed", ident }), name })),
    ].map(known)
  );

  const shownTrack = computed(() => known(workspace.track.value));

  /** On another machine, a track that was dropped here may be installed, or the other way round. */
  function findTrack(ident: string, source?: KnownTrack["source"]): KnownTrack | undefined {
    const same = tracks.value.filter((track) => isSameTrack(track.ident, ident));
    return same.findLast((track) => track.source === source && track.ident === ident) ??
      same.find((track) => track.ident === ident) ?? same.at(-1);
  }

  /** For a track that the game has named. One that is not here is taken to be installed elsewhere. */
  function roundTrack(named: string): Round["track"] {
    const { source = "installed", ident = named, name = named } = findTrack(named) ?? {};
    return { source, ident, name };
  }

  /** Puts a round's own rules on the Rules page, or without any the shared ones back. */
  function rulesSwap(own: string | undefined, at = 0): Swap {
    const [shown, shared] = [documents.policy.peek()!, documents.sharedRules.peek()];
    // The season has the edits to a round's rules, so they are not left behind as an unsaved file.
    const changes = shared && shown.builtIn
      ? { [shown.id]: changesBetween(shown.text, savedText(shown)) }
      : {};
    if (own === undefined) {
      return shared ? { open: { policy: shared, sharedRules: null }, changes } : {};
    }
    const text = writePolicyFile(readOr(() => readPolicy(own), NORMAL_POLICY));
    const policy = { ...builtInDocument("policy", text), name: `round-${at + 1}.xml` };
    return { open: { policy, ...!shared && { sharedRules: shown } }, changes };
  }

  function seasonEdit(next: Season, open: Round | undefined): Swap {
    const isSwapped = (documents.sharedRules.peek() !== null) === (open?.policy !== undefined);
    const stays = isSwapped && open?.policy === openRound.peek()?.policy;
    const swap = stays ? {} : rulesSwap(open?.policy, open && next.rounds.indexOf(open));
    return { open: swap.open, changes: { ...swap.changes, season: seasonChanges(next) } };
  }

  /** The part of a transaction that changes rounds, each on its track and in its place. */
  function roundsEdit(rounds: Round[]): Swap {
    return seasonEdit({ ...season.peek(), rounds }, rounds[workspace.contents.peek().round ?? -1]);
  }

  /** One step to another season. `open` is the round of it that the pages show afterwards. */
  function step(label: string, next: Season, open: Round | undefined): void {
    const round = open && next.rounds.indexOf(open);
    const track = open && findTrack(open.track.ident, open.track.source);
    const moves = track && open.track.ident !== openRound.peek()?.track.ident;
    workspace.dispatch({
      label,
      page: PAGE,
      contents: { round },
      track: moves ? { key: track.key, name: track.name } : undefined,
      ...seasonEdit(next, open),
    });
  }

  /** For a change that leaves every round in its place. */
  function changeSeason(label: string, changed: Partial<Season>): void {
    const next = { ...season.peek(), ...changed };
    step(label, next, next.rounds[workspace.contents.peek().round ?? -1]);
  }

  function changeRound(label: string, at: number, changed: Partial<Round>): void {
    const { rounds } = season.peek();
    changeSeason(label, { rounds: rounds.with(at, { ...rounds[at], ...changed }) });
  }

  /** By default on the shown track, and as long as the open event. */
  function addRounds(label: string, added: readonly Partial<Round>[]): void {
    const { name, rounds, races } = season.peek();
    const { source, ident, name: trackName } = shownTrack.peek();
    const { laps, reverse } = raceSettings.peek();
    const usual = { track: { source, ident, name: trackName }, laps, reverse, overrides: {} };
    const all = [...rounds, ...added.map((more) => ({ ...usual, ...more }))];
    const isUnnamed = rounds.length === 0 && name === NEW_SEASON.name;
    changeSeason(label, {
      name: isUnnamed ? workspace.contents.peek().name : name,
      rounds: [...rounds, ...matchRounds(all, races).slice(rounds.length)],
    });
  }

  function addRound(more: Partial<Round> = {}): void {
    addRounds("Add a round", [more]);
  }

  function rearrange(label: string, rounds: Round[]): void {
    step(label, { ...season.peek(), rounds }, rounds.find((round) => round === openRound.peek()));
  }

  function removeRound(at: number): void {
    rearrange(`Remove round ${at + 1}`, season.peek().rounds.toSpliced(at, 1));
  }

  function moveRound(at: number, to: number): void {
    const { rounds } = season.peek();
    rearrange(`Move round ${at + 1}`, rounds.toSpliced(at, 1).toSpliced(to, 0, rounds[at]));
  }

  /** Makes a round the event of the other pages. Without one, they show the shared event again. */
  function showRound(at?: number): void {
    const round = season.peek().rounds[at ?? -1];
    const track = round && findTrack(round.track.ident, round.track.source);
    step(round ? `Open round ${at! + 1}` : "Close the round", season.peek(), round);
    if (track) workspace.showTrack({ key: track.key, name: track.name });
  }

  /** The part of a transaction that leaves the open round, as before another season is opened. */
  function closing(): Pick<Transaction, "open" | "changes" | "contents"> {
    return { ...rulesSwap(undefined), contents: { round: undefined } };
  }

  return {
    tab,
    tracks,
    installed,
    tracksListed,
    shownTrack,
    findTrack,
    roundTrack,
    changeSeason,
    changeRound,
    roundsEdit,
    addRound,
    addRounds,
    removeRound,
    moveRound,
    showRound,
    closing,
  };
});
