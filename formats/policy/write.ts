import type { PolicyBuild } from "./layouts.ts";
import type { Policy, Section } from "./policy.ts";
import { NUMBER_NAMES } from "./vocabulary.ts";

/** The longest string that reaches a server whole, and the longest that a server can pass on. */
export const ONLINE_LIMIT = 244;
export const RELAY_LIMIT = 255;

interface Spelling {
  bits(value: number): string;
  float(value: number): string;
}

const SHORTEST: Spelling = { bits: (value) => (value >>> 0).toString(2), float: String };

function sectionTokens(section: Section, spelling: Spelling): string[] {
  return [
    String(section.startLap),
    spelling.bits(section.rules),
    spelling.bits(section.forbiddenInputs),
    ...NUMBER_NAMES.map((name) => spelling.float(section[name])),
    String(section.pool.length),
    ...section.pool.flatMap(({ type, weight }) => [type, String(weight)]),
  ];
}

export function policyTokens({ sections }: Policy, spelling = SHORTEST): string[] {
  return [String(sections.length), ...sections.flatMap((each) => sectionTokens(each, spelling))];
}

/** The shortest string that the game reads as this policy. */
export function writePolicy(policy: Policy): string {
  return policyTokens(policy).join(" ");
}

/** The string as the game writes it back, in its dialog and for a player who joins a server. */
export function writeAsGame(policy: Policy, { bitDigits }: PolicyBuild): string {
  const bits = (value: number): string =>
    bitDigits === null
      ? SHORTEST.bits(value)
      : SHORTEST.bits(value).padStart(bitDigits, "0").slice(-bitDigits);
  return `${policyTokens(policy, { bits, float: fourDigits }).join(" ")} `;
}

/** C's `%.4g` of a 32-bit float, which rounds an exact half to the even digit. */
export function fourDigits(value: number): string {
  const [digits, power] = Math.abs(Math.fround(value)).toExponential(60).split("e");
  const isEvenHalf = /^\d\.\d\d[02468]50*$/.test(digits);
  const size = isEvenHalf ? Number(`${digits.slice(0, 5)}e${power}`) : Math.abs(Math.fround(value));
  const [mantissa, exponent] = size.toExponential(3).split("e").map(Number);
  const sign = value < 0 ? "-" : "";
  if (exponent >= -4 && exponent < 4) return sign + Number(size.toPrecision(4));
  const twoDigits = String(Math.abs(exponent)).padStart(2, "0");
  return `${sign}${mantissa}e${exponent < 0 ? "-" : "+"}${twoDigits}`;
}

/** What to type in a server's lobby. The preset is read from the sender's own rules folder. */
export function policyCommand(policy: Policy): string {
  return `/itempolicy ${writePolicy(policy)}`;
}

export function presetCommand(fileName: string): string {
  return `/itempolicypreset ${fileName.replace(/\.xml$/, "")}`;
}
