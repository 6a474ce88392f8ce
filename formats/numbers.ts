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
