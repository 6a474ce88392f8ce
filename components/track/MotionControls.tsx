// The editor draws only on demand, so a track moves only while the user plays or scrubs it.
import { computed, effect, signal } from "@preact/signals";
import { Pause, Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { durationOf } from "../../formats/track/animation.ts";
import { useShortcuts } from "../shell/shortcuts.ts";
import { IconButton } from "../ui/Button.tsx";
import { workspace } from "../workspace.ts";
import { trackTime } from "./viewport/state.ts";

const { bare } = trackOf(workspace);

/** The slider spans at least a lap, even where every cycle is short. */
const SHORTEST_SPAN = 60;
const LONGEST_SPAN = 600;

const playing = signal(false);

/** In seconds, or 0 if nothing moves. */
const span = computed(() => {
  const animations = [...bare.value?.track.animations.values() ?? []];
  const longest = animations.reduce((most, one) => Math.max(most, durationOf(one)), 0);
  return longest && Math.min(Math.max(Math.ceil(longest), SHORTEST_SPAN), LONGEST_SPAN);
});

function togglePlaying(): void {
  playing.value = !playing.peek() && span.peek() > 0;
}

function stop(): void {
  playing.value = false;
  trackTime.value = null;
}

function play(): () => void {
  let last = performance.now();
  let frame = requestAnimationFrame(function advance(): void {
    const now = performance.now();
    trackTime.value = ((trackTime.peek() ?? 0) + (now - last) / 1000) % span.peek();
    last = now;
    frame = requestAnimationFrame(advance);
  });
  return () => cancelAnimationFrame(frame);
}

function Scrubber(): JSX.Element | null {
  if (trackTime.value === null) return null;
  const said = `${trackTime.value.toFixed(1)} s`;
  return (
    <div class="track-time">
      <input
        type="range"
        aria-label="Time since the start"
        aria-valuetext={said}
        max={span.value}
        step={0.1}
        value={trackTime.value}
        onInput={(event) => {
          playing.value = false;
          trackTime.value = event.currentTarget.valueAsNumber;
        }}
      />
      <span class="number">{said}</span>
      <IconButton icon={Square} label="Stop and put everything back" onClick={stop} />
    </div>
  );
}

export function MotionControls(): JSX.Element | null {
  useShortcuts("Moving objects", [{ keys: "M", does: "Play or pause", run: togglePlaying }]);
  useEffect(() => stop, [bare.value?.track.ident, span.value]);
  // Unlike a hook's effect, this one ends before another frame can move the time on.
  useEffect(() => effect(() => playing.value ? play() : undefined), []);
  if (span.value === 0) return null;
  return (
    <>
      <IconButton
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause the moving objects" : "Play the moving objects"}
        onClick={togglePlaying}
      />
      <Scrubber />
    </>
  );
}
