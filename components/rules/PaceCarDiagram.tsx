import type { JSX } from "preact";
import type { Section } from "../../formats/policy/policy.ts";
import { LIMITS } from "../../lib/limits.ts";
import { releaseTime } from "../../sim/policy/pace-car.ts";

/** When four karts might cross the line, in seconds: off the grid, and spread out in mid-race. */
const OFF_THE_GRID = [0.6, 1.2, 1.8, 2.4];
const MID_RACE = [1, 3.5, 6, 10.5];
const RUN_OUT_SHARE = 1.3;

export function PaceCarDiagram({ section }: { section: Section }): JSX.Element {
  const rolling = section.startLap === 0;
  const crossings = rolling ? OFF_THE_GRID : MID_RACE;
  const gathered = crossings.at(-1)!;
  const freeAt = (position: number): number =>
    Math.max(gathered, releaseTime(gathered, section.paceCarGap, position));
  const end = freeAt(crossings.length) * RUN_OUT_SHARE;
  const at = (seconds: number): string => `${100 * seconds / end}%`;
  const longestWait = Math.ceil(freeAt(LIMITS.karts) - gathered);
  return (
    <figure class="pace-diagram">
      <div class="pace-lanes number" style={{ "--gathered": at(gathered) }}>
        {crossings.map((crossed, index) => {
          const [slowed, freed] = [rolling ? 0 : crossed, freeAt(index + 1)];
          return (
            <div key={index}>
              <b>P{index + 1}</b>
              <span class="pace-lane">
                <i class="pace-crawl" style={{ left: at(slowed), width: at(freed - slowed) }} />
                <i class="pace-line" style={{ left: at(crossed) }} />
              </span>
              <span>goes at {freed} s</span>
            </div>
          );
        })}
      </div>
      <figcaption class="field-help">
        Karts crawl (yellow) from {rolling ? "the grid" : "the line (dot)"}{" "}
        until the last has crossed {rolling && "the line "}(dashed), then go in order. The last of
        {" "}
        {LIMITS.karts} would wait up to {longestWait} s more.
      </figcaption>
    </figure>
  );
}
