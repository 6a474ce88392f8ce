import {
  Anchor,
  ArrowLeftRight,
  CakeSlice,
  ChevronsUp,
  CircleDot,
  Hand,
  type LucideIcon,
  Magnet,
  Shield,
  Sparkles,
  Syringe,
  Umbrella,
  Volleyball,
  Zap,
} from "lucide-preact";
import type { JSX } from "preact";
import { type Powerup, powerupLabel } from "../../../formats/powerups.ts";
import { capitalize } from "../../../lib/words.ts";
import { wishAt } from "../../../sim/race/powerups/fire.ts";
import { TICK } from "../../../sim/tick.ts";
import type { PaneProps } from "./pane.ts";

const ICONS: Record<Powerup, LucideIcon> = {
  "bubblegum": Shield,
  "cake": CakeSlice,
  "bowling": CircleDot,
  "zipper": ChevronsUp,
  "plunger": Magnet,
  "switch": ArrowLeftRight,
  "swatter": Hand,
  "rubber-ball": Volleyball,
  "parachute": Umbrella,
  "nitro-hack": Syringe,
  "electro-shield": Zap,
  "mini-wish": Sparkles,
  "anchor": Anchor,
};

export function HeldItem({ session: { race }, seat: { kart } }: PaneProps): JSX.Element {
  const { slot: { type, count }, attachment, wish } = kart;
  const shown = type === "mini-wish" ? wish ?? wishAt(Math.max(0, race.tick)) : type;
  const Icon = shown === "nothing" ? null : ICONS[shown];
  const label = wish ? `Mini ${powerupLabel(wish)}` : capitalize(powerupLabel(type));
  return (
    <>
      {Icon && (
        <div class="hud-plate hud-item">
          <Icon size={28} aria-hidden /> {label} <b>×{count}</b>
        </div>
      )}
      {attachment.type !== "none" && (
        <div class="hud-plate">
          {capitalize(attachment.type.replace("-", " "))} {Math.ceil(attachment.ticks * TICK)} s
        </div>
      )}
    </>
  );
}
