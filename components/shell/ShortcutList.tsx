import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog.tsx";
import { shortcutGroups } from "./shortcuts.ts";

export function ShortcutList({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} wide>
      <div class="shortcut-groups">
        {shortcutGroups.value.map(({ current: { title, shortcuts } }) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ keys, does }) => (
                <div key={keys}>
                  <dt>{does}</dt>
                  <dd>{keys.split(" or ").map((key) => <kbd key={key}>{key}</kbd>)}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
