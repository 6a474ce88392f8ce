import { hasErrors } from "../../checks/finding.ts";
import { DEMO_IDENT } from "../../demo/name.ts";
import * as briefing from "../../event/briefing.ts";
import { writeLinkFragment } from "../../event/link.ts";
import { DATA_KINDS, type DataKind, type EventPack, packFiles } from "../../event/pack.ts";
import { policyNameTrouble, safePolicyName } from "../../formats/policy/edit-file.ts";
import { SCENE_FILE } from "../../formats/track/info.ts";
import { StockTuningError } from "../../formats/tuning/tuning.ts";
import { encodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import { writeZip } from "../../lib/zip.ts";
import { bytesOf, type EventDocument, isEdited } from "../documents.ts";
import { confirmedIdent, documents, draft, trackName, trackRef } from "../event.ts";
import { fetchFileStatus } from "../game-api.ts";
import { openTrackFiles } from "../track-files.ts";
import type { TrackRef } from "../track-ref.ts";
import { compounds, tuningError } from "../tuning/tuning-file.ts";
import { oddsFile, oddsFindings } from "./odds-file.ts";
import { policy, policyFileName, policyText } from "./policy.ts";
import { raceSettings } from "./settings.ts";

/** What a pack may hold besides the policy and the race settings. */
export type PackPart = DataKind | "scene";

const PACK_PARTS: readonly PackPart[] = ["scene", ...DATA_KINDS];

interface PackChoice {
  part: PackPart;
  /** It differs from what the players' game has, as far as Pitwall can tell. */
  changed: boolean;
}

/** A file that Pitwall has saved over has a backup, and is still a change for everyone else. */
async function isChanged(document: EventDocument): Promise<boolean> {
  if (isEdited(document) || !document.address) return true;
  const status = await fetchFileStatus(document.address).catch(() => null);
  return (status?.backups.length ?? 0) > 0;
}

/** The stock game's file of that name, which the mod cannot load. */
function isStock(part: PackPart): boolean {
  if (part === "tuning") return tuningError.peek() instanceof StockTuningError;
  return part === "odds" && !!oddsFile.peek()?.stockLayout;
}

/** A tuning or odds with any error, since every player gets it, and pits that an edit broke. */
export async function unfitParts(): Promise<PackPart[]> {
  const [{ faultsOf }, { tuningFindings }] = await Promise.all([
    import("../save-faults.ts"),
    import("../tuning/findings.ts"),
  ]);
  return PACK_PARTS.filter((part) => {
    const document = documents[part].peek();
    if (part === "odds") return hasErrors(oddsFindings.peek());
    if (part === "tuning") return hasErrors(tuningFindings.peek());
    return isEdited(document) && faultsOf(part, document!).length > 0;
  });
}

export function packChoices(): Promise<PackChoice[]> {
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
async function trackFilesToPack(sceneName: string): Promise<Map<string, Bytes>> {
  const files = new Map<string, Bytes>();
  if (trackRef.peek().source !== "installed") {
    const { folder } = await openTrackFiles(trackRef.peek());
    for (const path of folder.paths) files.set(path, await folder.read(path));
  }
  const scene = documents.scene.peek();
  return scene ? files.set(sceneName, bytesOf(scene)) : files;
}

/** A scene that was opened on its own may have any name, but the game looks for the track's. */
function sceneFileName(ref: TrackRef): string {
  const { name = SCENE_FILE, address } = documents.scene.peek() ?? {};
  return address || (ref.source === "dropped" && ref.files.has(name)) ? name : SCENE_FILE;
}

async function currentPack(parts: ReadonlySet<PackPart>): Promise<EventPack> {
  const ref = trackRef.peek();
  const ident = ref.source === "demo"
    ? DEMO_IDENT
    : (ref.source === "dropped" && confirmedIdent.peek()) || ref.ident;
  const scene = sceneFileName(ref);
  const [open, name] = [documents.policy.peek(), policyFileName.peek()];
  const dataKinds = DATA_KINDS.filter((kind) => parts.has(kind));
  return {
    name: draft.peek().name,
    settings: raceSettings.peek(),
    policy: {
      name: policyNameTrouble(name) ? safePolicyName(name) : name,
      bytes: open ? bytesOf(open) : encodeText(policyText.peek()),
    },
    data: new Map(dataKinds.map((kind) => [kind, bytesOf(documents[kind].peek()!)])),
    track: { source: ref.source, ident, name: trackName.peek(), scene },
    trackFiles: parts.has("scene") ? await trackFilesToPack(scene) : new Map(),
  };
}

function currentBriefing(): briefing.Briefing {
  return {
    name: draft.peek().name,
    trackName: trackName.peek(),
    policy: policy.peek(),
    settings: raceSettings.peek(),
    compounds: compounds.peek().filter((compound) => compound.selectable),
  };
}

export function currentRulesSheet(): string {
  return briefing.rulesSheet(currentBriefing());
}

export async function currentPackZip(parts: ReadonlySet<PackPart>): Promise<Bytes> {
  const pack = await currentPack(parts);
  return writeZip(
    packFiles(pack)
      .set(briefing.NOTE_FILE, encodeText(briefing.installNote(currentBriefing(), pack)))
      .set(briefing.SHEET_FILE, encodeText(currentRulesSheet())),
  );
}

export function shareLink(): string {
  return new URL(`rules${writeLinkFragment(currentBriefing())}`, document.baseURI).href;
}
