// What the timeline does to a policy. The first section stays at lap 0 and starts keep rising.
import { NEUTRAL_SECTION, type Policy, type Section, sectionEnd } from "./policy.ts";
import { withRule } from "./section-edits.ts";

export function withSection({ sections }: Policy, index: number, section: Section): Policy {
  return { sections: sections.with(index, section) };
}

/** Whether the sections run from lap 0 in order, which every other edit here relies on. */
export function isInOrder({ sections }: Policy): boolean {
  return sections.every(({ startLap }, at) =>
    at === 0 ? startLap === 0 : startLap > sections[at - 1].startLap
  );
}

/** Of sections with the same start the last is kept, as it is the one that the game uses. */
export function putInOrder({ sections }: Policy): Policy {
  const byStart = new Map(sections.map((section) => [Math.max(section.startLap, 0), section]));
  const sorted = [...byStart].sort(([a], [b]) => a - b);
  return {
    sections: sorted.map(([start, section], at) => ({
      ...section,
      startLap: at === 0 ? 0 : start,
    })),
  };
}

/** The rules go on from `lap` in a section of their own, without what happens once at a start. */
export function splitAt(policy: Policy, lap: number): Policy {
  const index = policy.sections.findLastIndex(({ startLap }) => startLap <= lap);
  const section = policy.sections[index];
  if (!section || section.startLap === lap) return policy;
  const continued = withRule(withRule(section, "paceCar", false), "clear", false);
  return { sections: policy.sections.toSpliced(index + 1, 0, { ...continued, startLap: lap }) };
}

/** A section of normal racing from `lap`, which lies after every other start. */
export function appendSection({ sections }: Policy, lap: number): Policy {
  return { sections: [...sections, { ...NEUTRAL_SECTION, startLap: lap }] };
}

export function sectionLength(policy: Policy, index: number, raceLaps: number): number {
  return Math.max(1, sectionEnd(policy, index, raceLaps) - policy.sections[index].startLap);
}

/** The copy follows the original and is as long. Later sections move back to make room. */
export function duplicateSection(policy: Policy, index: number, raceLaps: number): Policy {
  const length = sectionLength(policy, index, raceLaps);
  const moved = policy.sections.slice(index)
    .map((section) => ({ ...section, startLap: section.startLap + length }));
  return { sections: [...policy.sections.slice(0, index + 1), ...moved] };
}

/** The section before takes over its laps, or the next one if it was the first. */
export function removeSection(policy: Policy, index: number): Policy {
  const [first = NEUTRAL_SECTION, ...others] = policy.sections.toSpliced(index, 1);
  return { sections: [{ ...first, startLap: 0 }, ...others] };
}

/** The laps that a section after the first may start on without passing a neighbour. */
export function startRange({ sections }: Policy, index: number, laps: number): [number, number] {
  const least = sections[index - 1].startLap + 1;
  return [least, Math.max(least, (sections[index + 1]?.startLap ?? laps) - 1)];
}
