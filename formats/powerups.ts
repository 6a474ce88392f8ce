/** In the column order of powerup.xml. `aliases` are what people write instead; the game has none. */
const POWERUP_TABLE = {
  "bubblegum": { label: "bubblegum", plural: "bubblegums", aliases: ["bubble", "gum", "shield"] },
  "cake": { label: "cake", plural: "cakes", aliases: [] },
  "bowling": { label: "bowling ball", plural: "bowling balls", aliases: ["bowl"] },
  "zipper": { label: "zipper", plural: "zippers", aliases: ["boost"] },
  "plunger": { label: "plunger", plural: "plungers", aliases: [] },
  "switch": { label: "switch", plural: "switches", aliases: ["swapper"] },
  "swatter": { label: "swatter", plural: "swatters", aliases: ["swattr"] },
  "rubber-ball": {
    label: "rubber ball",
    plural: "rubber balls",
    aliases: ["rubber", "basketball"],
  },
  "parachute": { label: "parachute", plural: "parachutes", aliases: ["para"] },
  "nitro-hack": { label: "nitro hack", plural: "nitro hacks", aliases: ["sudo"] },
  "electro-shield": { label: "electro-shield", plural: "electro-shields", aliases: ["electro"] },
  "mini-wish": { label: "mini-wish", plural: "mini-wishes", aliases: ["mini"] },
  "anchor": { label: "anchor", plural: "anchors", aliases: ["anvil"] },
} as const;

export type Powerup = keyof typeof POWERUP_TABLE;
export type PowerupOrNothing = Powerup | "nothing";

export const POWERUPS = Object.keys(POWERUP_TABLE) as readonly Powerup[];

/** What a kart holds. It is empty when the type is `nothing`; a top-up can make the count negative. */
export interface Slot {
  type: PowerupOrNothing;
  count: number;
}

export function emptySlot(): Slot {
  return { type: "nothing", count: 0 };
}

export function isPowerup(name: string): name is Powerup {
  return Object.hasOwn(POWERUP_TABLE, name);
}

/** The powerup that a name which the game does not know was probably meant to be. */
export function guessPowerup(name: string): Powerup | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const wanted = letters(name);
  return POWERUPS.find((powerup) => {
    const { label, plural, aliases } = POWERUP_TABLE[powerup];
    return [powerup, label, plural, ...aliases].some((known) => letters(known) === wanted);
  });
}

export function powerupLabel(type: PowerupOrNothing, count = 1): string {
  return type === "nothing" ? type : POWERUP_TABLE[type][count === 1 ? "label" : "plural"];
}

/** "2 zippers", or "nothing". */
export function describeSlot({ type, count }: Slot): string {
  return type === "nothing" ? type : `${count} ${powerupLabel(type, count)}`;
}

/** A count that a top-up has made negative is emptied by one use. */
export function spendOne(slot: Slot): void {
  slot.count = Math.max(0, slot.count - 1);
  if (slot.count === 0) slot.type = "nothing";
}
