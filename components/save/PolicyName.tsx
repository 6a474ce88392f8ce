import type { JSX } from "preact";
import { POLICY_FILE_NAME } from "../../formats/installation.ts";
import { TextField } from "../ui/Field.tsx";

interface PolicyNameProps {
  name: string;
  onChange: (name: string) => void;
}

function withoutEnding(name: string): string {
  return name.trim().replace(/\.xml$/i, "");
}

export function PolicyName({ name, onChange }: PolicyNameProps): JSX.Element {
  const fileName = (typed: string): string => `${withoutEnding(typed)}.xml`;
  return (
    <div class="fields">
      <TextField
        label="Name"
        unit=".xml"
        value={withoutEnding(name)}
        validate={(typed) =>
          POLICY_FILE_NAME.test(fileName(typed))
            ? undefined
            : "The game's commands need letters, digits, - and _ only."}
        onChange={(typed) => onChange(fileName(typed))}
      />
    </div>
  );
}
