// The slow parts of the lane tool.
import { resolveEvent } from "../../event/event.ts";
import { type Carried, carry } from "../../lane/carry.ts";
import type { Lane } from "../../lane/description.ts";
import type { Earlier } from "../../lane/earlier.ts";
import { type LaneSuggestions, suggestLanes } from "../../lane/suggest.ts";
import type { TrackTexts } from "../../lane/texts.ts";
import { tintFrom } from "../../lane/tint.ts";
import { withoutLane } from "../../lane/track.ts";
import { type LaneSite, type Trial, tryLane } from "../../lane/trial.ts";
import type { Bytes } from "../../lib/files.ts";
import type { EventQuestion, Report } from "./question.ts";

export interface LaneQuestion extends EventQuestion {
  texts: TrackTexts;
}

export interface CarryQuestion extends LaneQuestion {
  earlier: Earlier;
}

function siteOf({ spec, track, texts }: LaneQuestion): LaneSite {
  const { overlay, tuning, policy, settings } = resolveEvent(spec, track);
  return { track: withoutLane(track, texts), texts, overlay, tuning, policy, settings };
}

export function suggestLane(question: LaneQuestion, onProgress: Report): LaneSuggestions {
  return suggestLanes(siteOf(question), { onProgress });
}

/** With a `picture` of the road, the lane also takes its colour from that. */
export function proveLane(question: LaneQuestion & { lane: Lane; picture: Bytes | null }): Trial {
  const { lane, picture } = question;
  const colour = picture ? tintFrom(picture) : lane.plan.colour;
  return tryLane(siteOf(question), { ...lane, plan: { ...lane.plan, colour } });
}

export function carryPits(question: CarryQuestion): Carried {
  return carry(siteOf(question), question.earlier);
}
