import { formatDecimal } from "../../lib/numbers.ts";
import { listInWords } from "../../lib/words.ts";
import type { PitProof } from "../../sim/pits/proof.ts";

interface Remark {
  tone: "good" | "note" | "warning" | "error";
  text: string;
}

export function seconds(time: number): string {
  return `${time.toFixed(1)} s`;
}

/** What a track maker should know about one drive, worst first. */
export function remarksOn(proof: PitProof, nameOf: (item: number) => string): Remark[] {
  const { reached, lapKept, timeLost, wallHits, touched } = proof;
  const remarks: [applies: boolean, Remark["tone"], text: string][] = [
    [!reached, "error", `Not reached. ${proof.obstacle}`],
    [
      proof.outcome === "game-exits",
      "error",
      "The game exits when it is touched. Problems says why.",
    ],
    [
      proof.outcome === "nothing",
      "error",
      "It does nothing when it is touched. Problems says why.",
    ],
    [reached && !lapKept, "error", "The lap is lost: the way through misses a check line."],
    [
      proof.fasterThanStayingOut,
      "warning",
      `${seconds(-(timeLost ?? 0))} faster than staying out, so everyone would pit on every lap.`,
    ],
    [
      reached && proof.deadEnd,
      "warning",
      "A dead end: a driver has to reverse out or, as here, take a rescue.",
    ],
    [
      proof.careful,
      "warning",
      "Missed at racing speed. It is taken only by slowing well down first.",
    ],
    [reached && proof.rescued && !proof.deadEnd, "warning", "The kart needed a rescue."],
    [reached && lapKept, "good", "Reached, and the lap counts."],
    [
      touched.length > 0,
      "note",
      `Also touched: ${listInWords([...new Set(touched.map(nameOf))])}.`,
    ],
    [
      wallHits > 0,
      "note",
      `Touched a wall ${wallHits === 1 ? "once" : `${formatDecimal(wallHits)} times`}.`,
    ],
  ];
  return remarks.filter(([applies]) => applies).map(([, tone, text]) => ({ tone, text }));
}
