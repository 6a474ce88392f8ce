import { FilePlus, FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { builtInDocument, type OpenedFile } from "../../editor/documents.ts";
import { KINDS } from "../../editor/kinds.ts";
import { openFile } from "../../editor/opening.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { readPickedFile } from "../../lib/files.ts";
import { messageOf } from "../../lib/problem.ts";
import { openPickedFiles } from "../shell/drop.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, EmptyState } from "../ui/Feedback.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { isLocal, notifyError, workspace } from "../workspace.ts";

const { selectSection } = composerOf(workspace);

function RulesFolder({ onOpen }: { onOpen: (file: OpenedFile) => void }): JSX.Element {
  const { value: { paths } = {}, error } = useLoaded(() => workspace.files!.folder("rules"), []);
  const open = async (path: string): Promise<void> => {
    const address = { place: "rules", path } as const;
    onOpen({ name: path, bytes: await workspace.files!.read(address), address });
  };
  if (error) return <Callout tone="error">{messageOf(error)}</Callout>;
  if (paths?.length === 0) {
    return (
      <EmptyState title="The game's rules folder is empty">
        Save puts your rules there, where the game finds them.
      </EmptyState>
    );
  }
  return (
    <div class="rules-choices">
      <h3>In the game's rules folder</h3>
      {paths?.toSorted().map((path) => (
        <button
          key={path}
          type="button"
          onClick={() => open(path).catch(notifyError)}
        >
          {path}
        </button>
      ))}
    </div>
  );
}

export default function OpenDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const open = (file: OpenedFile | null): void => {
    if (file) openFile(workspace, "policy", file);
    else {
      const policy = builtInDocument("policy", KINDS.policy.blank!);
      workspace.dispatch({ label: "Start new rules", open: { policy } });
    }
    selectSection(0);
    onClose();
  };
  const openPicked = async ([file]: File[]): Promise<void> => {
    if (/\.zip$/i.test(file.name)) await openPickedFiles([file]).finally(onClose);
    else open(await readPickedFile(file));
  };
  const footer = (
    <>
      <Button icon={FilePlus} onClick={() => open(null)}>New rules</Button>
      <FileButton icon={FileUp} variant="primary" onFiles={openPicked}>Choose a file</FileButton>
    </>
  );
  return (
    <Dialog title="Open rules" footer={footer} onClose={onClose}>
      {isLocal && <RulesFolder onOpen={open} />}
      <p class="muted">
        Choose a policy file from any version of the mod, or an event pack. You can also drop either
        anywhere on the page. Undo brings back the rules that are open now.
      </p>
    </Dialog>
  );
}
