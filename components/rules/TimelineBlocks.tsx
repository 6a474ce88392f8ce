import { useSignal } from "@preact/signals";
import { CircleAlert, Scissors } from "lucide-preact";
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { eventOf } from "../../editor/event.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { newGesture } from "../../editor/workspace.ts";
import { describeLaps, describeSection } from "../../formats/policy/describe.ts";
import { isInOrder, sectionLength, startRange } from "../../formats/policy/timeline-edits.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import { workspace } from "../workspace.ts";
import "./timeline.css";

const { policy, policyErrors } = policyOf(workspace);
const { raceSettings } = eventOf(workspace);
const { moveStart, selectSection, selectedIndex, splitSection } = composerOf(workspace);

const PIXELS_PER_LAP = 11;
const PIXELS_PER_SECTION = 56;
const WIDEST_PIXELS = 12_000;
const EVERY_LAP_LABELLED_UP_TO = 40;
const MOST_LABELS = 200;

/** The whole timeline, in laps: the race, and any section that starts after it. */
function spanOfTimeline(): number {
  return Math.max(raceSettings.value.laps, policy.value.sections.at(-1)!.startLap + 1);
}

function share(laps: number): string {
  return `${100 * laps / spanOfTimeline()}%`;
}

/** Laps from the start of the race to the pointer. */
function lapUnder(event: MouseEvent): number {
  const timeline = (event.currentTarget as HTMLElement).closest(".timeline")!;
  const { left, width } = timeline.getBoundingClientRect();
  return (event.clientX - left) / width * spanOfTimeline();
}

/** A short cut for the pointer. The keyboard splits with the field above it. */
function Ruler(): JSX.Element {
  const span = spanOfTimeline();
  const hovered = useSignal(0);
  const step = span <= EVERY_LAP_LABELLED_UP_TO ? 1 : 5 * Math.ceil(span / MOST_LABELS / 5);
  const labelled = Array.from({ length: Math.floor(span / step) }, (_, at) => (at + 1) * step);
  const lapAt = (event: MouseEvent): number => Math.min(Math.floor(lapUnder(event)), span - 1);
  return (
    <div
      class="timeline-ruler number"
      aria-hidden
      title="Click a lap to change the rules from there"
      onPointerMove={(event) => hovered.value = lapAt(event)}
      onPointerLeave={() => hovered.value = 0}
      onClick={(event) => lapAt(event) > 0 && splitSection(lapAt(event))}
    >
      {labelled.map((lap) => (
        <span
          key={lap}
          data-minor={span > 12 && lap % 5 !== 0 && lap > 1}
          style={{ left: share(lap - 1), width: share(1) }}
        >
          {lap}
        </span>
      ))}
      {hovered.value > 0 && (
        <b class="timeline-cut" style={{ left: share(hovered.value) }}>
          <Scissors size={12} /> {hovered.value + 1}
        </b>
      )}
    </div>
  );
}

function Boundary({ index }: { index: number }): JSX.Element {
  const gesture = useRef<string | undefined>(undefined);
  const { startLap } = policy.value.sections[index];
  const [least, most] = startRange(policy.value, index, raceSettings.value.laps);
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const [earlier, later] = [startLap - 1, startLap + 1];
    const laps = { ArrowLeft: earlier, ArrowDown: earlier, ArrowRight: later, ArrowUp: later };
    const lap = new Map(Object.entries({ ...laps, Home: least, End: most })).get(event.key);
    if (lap === undefined) return;
    event.preventDefault();
    moveStart(index, lap);
  };
  const onPointerDown = (event: TargetedPointerEvent<HTMLElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    gesture.current = newGesture();
    selectSection(index);
  };
  return (
    <div
      class="timeline-boundary"
      style={{ left: share(startLap) }}
      role="slider"
      tabindex={0}
      aria-label={`First lap of section ${index + 1}`}
      aria-valuenow={startLap + 1}
      aria-valuemin={least + 1}
      aria-valuemax={Math.max(most, startLap) + 1}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerMove={(event) =>
        gesture.current && moveStart(index, Math.round(lapUnder(event)), gesture.current)}
      onLostPointerCapture={() => gesture.current = undefined}
    />
  );
}

function Block({ index, toScale }: { index: number; toScale: boolean }): JSX.Element {
  const { laps } = raceSettings.value;
  const section = policy.value.sections[index];
  const sentence = describeSection(section);
  const faulty = policyErrors.value.some((finding) => finding.section === index);
  const width = toScale
    ? share(sectionLength(policy.value, index, laps))
    : `${100 / policy.value.sections.length}%`;
  return (
    <button
      type="button"
      class="timeline-block"
      style={{ width }}
      title={sentence}
      aria-pressed={index === selectedIndex.value}
      data-pace-car={hasRule(section, "paceCar")}
      data-unraced={section.startLap >= laps}
      onClick={() => selectSection(index)}
    >
      <span>
        <strong>
          {faulty && <CircleAlert size={14} role="img" aria-label="has an error" />}
          {describeLaps(policy.value, index, laps)}
        </strong>
        <span>{sentence}</span>
      </span>
    </button>
  );
}

export function TimelineBlocks(): JSX.Element {
  const { sections } = policy.value;
  const toScale = isInOrder(policy.value);
  const wanted = Math.max(spanOfTimeline() * PIXELS_PER_LAP, sections.length * PIXELS_PER_SECTION);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = scroller.current!;
    const { offsetLeft, offsetWidth } = view.querySelector<HTMLElement>("[aria-pressed=true]")!;
    const fromLeft = offsetLeft - view.scrollLeft;
    if (fromLeft > view.clientWidth || fromLeft < -offsetWidth) view.scrollLeft = offsetLeft;
  }, [selectedIndex.value]);
  return (
    <div ref={scroller} class="timeline-scroll">
      <div class="timeline" style={{ minWidth: `${Math.min(wanted, WIDEST_PIXELS)}px` }}>
        {toScale && <Ruler />}
        <div class="timeline-blocks">
          {sections.map((_, index) => [
            toScale && index > 0 && <Boundary key={`start ${index}`} index={index} />,
            <Block key={index} index={index} toScale={toScale} />,
          ])}
        </div>
      </div>
    </div>
  );
}
