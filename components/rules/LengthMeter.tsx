import type { JSX } from "preact";
import { policy } from "../../editor/rules/policy.ts";
import { raceSettings } from "../../editor/rules/settings.ts";
import { ONLINE_LIMIT, writePolicy } from "../../formats/policy/write.ts";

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
