import type { JSX } from "preact";
import type { Backup } from "../../formats/installation.ts";
import { Button } from "../ui/Button.tsx";
import { Fold } from "../ui/Layout.tsx";

interface BackupsProps {
  backups: readonly Backup[];
  onRestore: (backup: Backup) => void;
}

export function Backups({ backups, onRestore }: BackupsProps): JSX.Element | null {
  if (backups.length === 0) return null;
  return (
    <Fold title={`Backups (${backups.length})`}>
      {backups.map((backup, index) => (
        <div key={backup.id} class="row spread">
          <span>
            As it was before {new Date(backup.time).toLocaleString()}{" "}
            {index === backups.length - 1 && <span class="badge">original</span>}
          </span>
          <Button small onClick={() => onRestore(backup)}>Restore</Button>
        </div>
      ))}
    </Fold>
  );
}
