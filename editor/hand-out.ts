import { hasErrors } from "../checks/finding.ts";
import { oddsFindings, tuningFindings } from "../event/check-event.ts";
import { DEMO_IDENT } from "../demo/name.ts";
import * as briefing from "../event/briefing.ts";
import { writeLinkFragment } from "../event/link.ts";
import { DATA_KINDS, type DataKind, type EventPack, packFiles } from "../event/pack.ts";
import { policyNameTrouble, safePolicyName } from "../formats/policy/edit-file.ts";
import { SCENE_FILE } from "../formats/track/info.ts";
import { StockTuningError } from "../formats/tuning/tuning.ts";
import { encodeText } from "../lib/encoding.ts";
import { type Bytes, readAll, withFiles } from "../lib/files.ts";
import { writeZip } from "../lib/zip.ts";
import { bytesOf, type Document, isEdited } from "./documents.ts";
import { eventOf } from "./event.ts";
import { openTrackFiles } from "./game-files.ts";
import { oddsOf } from "./rules/odds-file.ts";
import { policyOf } from "./rules/policy.ts";
import { savingOf } from "./saving.ts";
import { part } from "./workspace.ts";

/** What a pack may hold besides the policy and the race settings. */
export type PackPart = DataKind | "scene";

const PACK_PARTS: readonly PackPart[] = ["scene", ...DATA_KINDS];

interface PackChoice {
  part: PackPart;
  /** It differs from what the players' game has, as far as Pitwall can tell. */
  changed: boolean;
}

export const handOutOf = part((workspace) => {
  const { documents, trackRef } = workspace;
  const { compounds, confirmedIdent, raceSettings, spec, tuningError } = eventOf(workspace);
  const { policy, policyFileName } = policyOf(workspace);

  /** A file that Pitwall has saved over has a backup, and is still a change for everyone else. */
  async function isChanged(document: Document): Promise<boolean> {
    if (workspace.unsaved.peek().includes(document) || !document.address) return true;
    // With no answer, it is safer to hand out a file too many.
    const status = await workspace.files?.status(document.address).catch(() => null);
    return status?.backups.length !== 0;
  }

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

  function packChoices(): Promise<PackChoice[]> {
    const { source } = trackRef.peek();
    const choices = PACK_PARTS.flatMap((part) => {
      const document = documents[part].peek();
      if (part === "scene" && source !== "installed") {
        return Promise.resolve({ part, changed: source === "dropped" || isEdited(document) });
      }
      if (!document || (!isEdited(document) && (document.builtIn || isStock(part)))) return [];
      return isChanged(document).then((changed): PackChoice => ({ part, changed }));
    });
    return Promise.all(choices);
  }

  /** Players have an installed track already, so its scene is enough. Any other goes in whole. */
  async function trackFilesToPack(): Promise<Map<string, Bytes>> {
    const [ref, scene] = [trackRef.peek(), documents.scene.peek()];
    if (ref.source === "installed") return new Map(scene ? [[scene.name, bytesOf(scene)]] : []);
    const { folder } = await openTrackFiles(ref, workspace.files);
    return readAll(withFiles(folder, await workspace.filesOfTrack(workspace.track.peek())));
  }

  async function currentPack(parts: ReadonlySet<PackPart>): Promise<EventPack> {
    const ref = trackRef.peek();
    const ident = ref.source === "demo"
      ? DEMO_IDENT
      : (ref.source === "dropped" && confirmedIdent.peek()) || ref.ident;
    const scene = documents.scene.peek()?.name ?? SCENE_FILE;
    const [open, name] = [documents.policy.peek(), policyFileName.peek()];
    const dataKinds = DATA_KINDS.filter((kind) => parts.has(kind));
    return {
      name: workspace.contents.peek().name,
      settings: raceSettings.peek(),
      policy: {
        name: policyNameTrouble(name) ? safePolicyName(name) : name,
        bytes: bytesOf(open!),
      },
      data: new Map(dataKinds.map((kind) => [kind, bytesOf(documents[kind].peek()!)])),
      track: { source: ref.source, ident, name: workspace.track.peek().name, scene },
      trackFiles: parts.has("scene") ? await trackFilesToPack() : new Map(),
    };
  }

  function currentBriefing(): briefing.Briefing {
    return {
      name: workspace.contents.peek().name,
      trackName: workspace.track.peek().name,
      policy: policy.peek(),
      settings: raceSettings.peek(),
      compounds: compounds.peek().filter((compound) => compound.selectable),
    };
  }

  function currentRulesSheet(): string {
    return briefing.rulesSheet(currentBriefing());
  }

  async function currentPackZip(parts: ReadonlySet<PackPart>): Promise<Bytes> {
    const pack = await currentPack(parts);
    return writeZip(
      packFiles(pack)
        .set(briefing.NOTE_FILE, encodeText(briefing.installNote(currentBriefing(), pack)))
        .set(briefing.SHEET_FILE, encodeText(currentRulesSheet())),
    );
  }

  function linkFragment(): string {
    return writeLinkFragment(currentBriefing());
  }

  return { unfitParts, packChoices, currentRulesSheet, currentPackZip, linkFragment };
});
