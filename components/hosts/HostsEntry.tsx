import { useSignal } from "@preact/signals";
import { ListChecks } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { onDemand } from "../ui/on-demand.tsx";

const HostsDialog = onDemand(() => import("./HostsDialog.tsx"));

export function HostsEntry(): JSX.Element {
  const isOpen = useSignal(false);
  return (
    <div class="row spread">
      <p>
        <strong>Hosting a server?</strong>{" "}
        See which tracks have pits or problems, and give many of them pits at once.
      </p>
      <Button icon={ListChecks} onClick={() => isOpen.value = true}>Check all tracks</Button>
      {isOpen.value && <HostsDialog onClose={() => isOpen.value = false} />}
    </div>
  );
}
