// Notices that an export has dropped the shown track's pits or lane, and carries them over.
import { computed, effect, signal } from "@preact/signals";
import type { Carried } from "../../lane/carry.ts";
import { type Earlier, earlierFrom, wasDropped } from "../../lane/earlier.ts";
import { mapRoles, ROLES, type TrackTexts } from "../../lane/texts.ts";
import { readOr } from "../../lib/problem.ts";
import { type Document, idIn, savedText } from "../documents.ts";
import { eventOf } from "../event.ts";
import { Job } from "../jobs.ts";
import { trackOf } from "../track/loaded-track.ts";
import type { CarryQuestion } from "../worker/lane.ts";
import { part } from "../workspace.ts";
import { laneTextsOf } from "./texts.ts";

export const droppedPitsOf = part((workspace) => {
  const { documents, files, trackRef } = workspace;
  const { texts, become } = laneTextsOf(workspace);
  const { bare } = trackOf(workspace);
  const { spec } = eventOf(workspace);

  /** The same for as long as the files on disk are. */
  const savedFiles = ROLES.map((role) => computed(() => documents[role].value?.saved));
  const onDisk = computed((): TrackTexts => {
    for (const file of savedFiles) file.value;
    return mapRoles((role) =>
      (documents[role].peek() && savedText(documents[role].peek()!)) || null
    );
  });

  /** A dropped track is saved by a download, so its last save is its earlier copy in this draft. */
  function earlierDrop(ident: string): Earlier {
    const copy = workspace.contents.peek().dropped.findLast((track) => {
      const ref = workspace.refOf(track.key);
      return track.key !== workspace.track.peek().key && ref.source === "dropped" &&
        ref.ident === ident && workspace.document(idIn(track, "scene"));
    });
    const textsOf = (textOf: (document: Document) => string): TrackTexts =>
      mapRoles((role) => {
        const document = copy && workspace.document(idIn(copy, role));
        return (document && textOf(document)) || null;
      });
    return { saved: textsOf(({ text }) => text), base: textsOf(savedText) };
  }

  async function readEarlier(): Promise<Earlier | null> {
    const ref = trackRef.peek();
    if (ref.source === "demo") return null;
    if (ref.source === "dropped") return earlierDrop(ref.ident);
    const paths = mapRoles((role) => documents[role].peek()!.name);
    return await earlierFrom(
      paths,
      (path) => files!.lastSave({ place: `track:${ref.ident}`, path }),
    );
  }

  const known = signal<{ of: TrackTexts; earlier: Earlier | null } | null>(null);
  effect(() => {
    const of = onDisk.value;
    if (!bare.value) return;
    // Without an answer there is nothing to offer, and other calls tell of a stopped server.
    readEarlier().then(
      (earlier) => of === onDisk.peek() && (known.value = { of, earlier }),
      () => {},
    );
  });

  const droppedOnDisk = computed(() => {
    const earlier = known.value?.of === onDisk.value && known.value.earlier;
    return earlier && readOr(() => wasDropped(onDisk.value, earlier), false) ? earlier : null;
  });

  /** Null unless something was dropped, and is not back yet. */
  const question = computed((): CarryQuestion | null => {
    const [earlier, track] = [droppedOnDisk.value, bare.value?.track];
    if (!earlier || !track || !readOr(() => wasDropped(texts.value, earlier), false)) return null;
    const trackKey = workspace.track.value.key;
    return { spec: spec.value, track, trackKey, texts: texts.value, earlier };
  });

  const carrying = new Job(
    question,
    (asked, options) => workspace.workers.run("carryPits", asked, options),
  );

  function accept({ texts: carried }: Carried): void {
    become("Carry the pits onto the new export", carried);
  }

  return { question, carrying, accept };
});
