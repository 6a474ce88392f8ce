// Race day's figures in words, which the page and the command line share.
import { counted } from "../../lib/words.ts";
import type { Chance, Chances, CheapStop } from "./chances.ts";
import type { Contestant } from "./contestants.ts";

export const ORIGINS: Record<Contestant["origin"], string> = {
  "leader": "",
  "pace-car": "For the pace car",
  "own": "My plan",
};

/** `41% ± 5`. A chance that is not quite nil or certain is not rounded to that. */
export function chanceText({ win, margin }: Chance): string {
  const points = Math.ceil(100 * margin);
  if (points <= 1 && (win < 0.005 || win > 0.995)) return win < 0.5 ? "under 1%" : "over 99%";
  return `${Math.round(100 * win)}% ± ${points}`;
}

export function placesText({ usualPlaces: [best, worst] }: Chance): string {
  return best === worst ? `P${best}` : `P${best} to P${worst}`;
}

export function cheapStopText({ paceCarLap, stopLap, seconds, usualSeconds }: CheapStop): string {
  return `The pace car on lap ${paceCarLap} closes up the field, which makes lap ${stopLap} the ` +
    `moment to stop. It costs about ${seconds.toFixed(0)} s by the finish, where a stop after ` +
    `the pace car costs ${usualSeconds.toFixed(0)} s.`;
}

export function basisText({ fullRaces, quickRaces }: Chances): string {
  return `From ${quickRaces} quick races, fitted to ${counted(fullRaces, "race")} of the full ` +
    "simulation. ± is the 95% margin in points, and the finishes hold four races in five.";
}
