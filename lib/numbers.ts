/** By the number of decimals. Making one is slow, and a drag formats numbers on every frame. */
const FORMATS: Intl.NumberFormat[] = [];

/** A plain decimal, which every reader in the game takes: no exponent, no `-0`, no padding. */
export function formatDecimal(value: number, maxDecimals = 6): string {
  if (!Number.isFinite(value)) throw new RangeError(`${value} cannot be written to a game file`);
  const options = { useGrouping: false, signDisplay: "negative" } as const;
  FORMATS[maxDecimals] ??= new Intl.NumberFormat("en-US", {
    ...options,
    maximumFractionDigits: maxDecimals,
  });
  return FORMATS[maxDecimals].format(value);
}

/** A number as people type it: with stray spaces, a decimal comma or a typographic minus. */
export function readTypedNumber(text: string): number | undefined {
  const plain = text.trim().replace("−", "-").replace(",", ".");
  if (!/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(plain)) return undefined;
  const value = Number(plain);
  return Number.isFinite(value) ? value : undefined;
}

/** A lap or race time: `48.215`, `1:02.400` or `1:00:05.000`. */
export function formatTime(seconds: number, decimals = 3): string {
  const [whole, fraction] = Math.max(0, seconds).toFixed(decimals).split(".");
  const total = Number(whole);
  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const clock = parts.map((part) => String(part).padStart(2, "0")).join(":");
  return clock.replace(/^[0:]+(?=\d)/, "") + (fraction ? `.${fraction}` : "");
}

/** A difference in time, always with its sign: `+0.42`, `−1:03.10`. */
export function formatGap(seconds: number, decimals = 2): string {
  const size = formatTime(Math.abs(seconds), decimals);
  return (seconds < 0 && /[1-9]/.test(size) ? "−" : "+") + size;
}

/** Whole seconds, always with the minutes: `0:09`. */
export function raceClock(seconds: number): string {
  return formatTime(seconds, 0).padStart(4, "0:0");
}
