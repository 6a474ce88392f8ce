import type { Kart } from "./kart.ts";

type BoostSource = "start" | "zipper" | "pad" | "skid" | "slipstream" | "gum";

/** What happens to one kart alone. */
export type KartEvent =
  & { kart: Kart }
  & (
    | { type: "boost"; source: BoostSource }
    | { type: "wall"; /** In m/s. */ impact: number }
    | { type: "refuelled"; litres: number }
    | { type: "rescue" }
    | { type: "stop-over" }
    | { type: "false-start" }
  );
