import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { ONLINE_LIMIT, writePolicy } from "../../formats/policy/write.ts";
import { workspace } from "../workspace.ts";

const { policy } = policyOf(workspace);
const { raceSettings } = eventOf(workspace);

export function LengthMeter(): JSX.Element {
  const { length } = writePolicy(policy.value);
  const tone = length <= ONLINE_LIMIT ? "good" : raceSettings.value.online ? "error" : "warning";
  return (
    <span class="rules-length number" data-tone={tone}>
      <i style={{ "--share": `${100 * length / ONLINE_LIMIT}%` }} />
      <span>
        <b>{length}</b> of {ONLINE_LIMIT} characters online
      </span>
    </span>
  );
}
