// Where each file of a set would be saved, and whether it can be.
import type { Finding } from "../../checks/finding.ts";
import { type Document, isEdited, sameAddress } from "../../editor/documents.ts";
import { KINDS } from "../../editor/kinds.ts";
import { savingOf } from "../../editor/saving.ts";
import { type FileAddress, type FileStatus, POLICY_FILE_NAME } from "../../formats/installation.ts";
import { type Bytes, NO_BYTES } from "../../lib/files.ts";
import { useLoaded } from "../ui/use-loaded.ts";
import { isLocal, workspace } from "../workspace.ts";

const GOES = {
  track: "over the file of that name in the track's folder",
  data: "over the file of that name in the game's data folder",
  rules: "in config-TME/rules, inside the game's settings folder",
  own: "where you keep it",
  draft: "",
};

export interface Target {
  document: Document;
  name: string;
  /** Why the name cannot be used. */
  refusal?: string;
  address: FileAddress | null;
  inPlace: boolean;
  /** Where a download belongs, as the end of a sentence. */
  place: string;
  /** The rest is undefined until it is known. */
  errors?: Finding[];
  status?: FileStatus;
  /** What is on disk there now. */
  present?: Bytes;
  unreachable?: unknown;
}

function targetOf(document: Document, renamed: string | undefined): Target {
  const { home, file } = KINDS[document.kind];
  // The game knows a data file by one name, whatever the user's copy is called.
  const name = renamed ?? (home === "data" && !document.address ? file : document.name);
  const isOwnName = document.address?.path === name;
  const refusal = home === "rules" && !isOwnName && !POLICY_FILE_NAME.test(name)
    ? "The game's commands need letters, digits, - and _ only."
    : undefined;
  const address: FileAddress | null = home === "rules" && isLocal && !refusal
    ? { place: "rules", path: name }
    : refusal
    ? null
    : document.address;
  const inPlace = sameAddress(address, document.address);
  return { document, name, refusal, address, inPlace, place: GOES[home] };
}

async function examined(target: Target): Promise<Target> {
  const { document, address } = target;
  // Checks that cannot be loaded must not hold the work back.
  const errors = isEdited(document) || !document.address
    ? await savingOf(workspace).newErrorsIn(document).catch(() => [])
    : [];
  if (!address) return { ...target, errors };
  try {
    const [status, present = NO_BYTES] = await Promise.all([
      workspace.files!.status(address),
      workspace.files!.present(address),
    ]);
    return { ...target, errors, status, present, place: `at ${status.pathOnDisk}` };
  } catch (unreachable) {
    return { ...target, errors, unreachable };
  }
}

/** `names` are those that the user has typed, by id. A change of `attempts` looks at the disk again. */
export function useTargets(
  documents: readonly Document[],
  names: Readonly<Record<string, string>>,
  attempts: unknown,
): Target[] {
  const targets = documents.map((document) => targetOf(document, names[document.id]));
  const { value: known = [] } = useLoaded(
    () => Promise.all(targets.map(examined)),
    [workspace.draft.value, documents.length, names, attempts],
  );
  return targets.map((target) => {
    const earlier = known.find(({ document, name }) =>
      document.id === target.document.id && name === target.name
    );
    const errors = earlier?.document === target.document ? earlier.errors : undefined;
    return { ...earlier, ...target, place: earlier?.place ?? target.place, errors };
  });
}
