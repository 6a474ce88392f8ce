import type { JSX } from "preact";
import { TextField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

export function EventName(props: { label: string; hideLabel?: boolean }): JSX.Element {
  return (
    <TextField
      {...props}
      value={workspace.contents.value.name}
      validate={(name) => name.trim() ? undefined : "Type a name."}
      onChange={(name) =>
        workspace.dispatch({ label: "Rename the event", contents: { name: name.trim() } })}
    />
  );
}
