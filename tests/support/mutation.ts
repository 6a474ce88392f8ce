// Feeds a reader seeded corruptions of good input. It must give a result or a located error.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { encodeText } from "../../lib/encoding.ts";
import { InputError } from "../../lib/problem.ts";

const FEWEST_CASES = 200;
const CASES = Number(Deno.env.get("MUTATION_CASES") ?? 400);
const FIRST_SEED = Number(Deno.env.get("MUTATION_SEED") ?? 1);
const TOKENS = [
  ...`< > " ' / = & ; , : - * . <!-- --> </a> <a> /> 0 -1 1e99 NaN 4294967296 __proto__ constructor`
    .split(" "),
  ...[" ", "  ", "\n", "\r", "\0", "é", "999999999"],
].map(encodeText);

function mutate(original, seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (limit) => {
    state = Math.imul(state ^ state >>> 15, 0x2c1b3c6d) + 0x297a2d39 | 0;
    return Math.floor(((state ^ state >>> 13) >>> 0) / 2 ** 32 * limit);
  };
  let bytes = original;
  const splice = (at, length, insert) =>
    new Uint8Array(Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + length)]));
  for (let edits = 1 + below(4); edits > 0; edits--) {
    // Headers hold the counts that steer a reader, so they get more than their share.
    const at = below(below(4) === 0 ? Math.min(64, bytes.length) : bytes.length);
    const from = below(bytes.length);
    bytes = [
      () => splice(at, 1, Uint8Array.of(below(256))),
      () => splice(at, 4, new Uint8Array(4).fill([0, 0x7f, 0x80, 0xff][below(4)])),
      () => splice(at, 1 + below(30), new Uint8Array()),
      () => splice(at, below(3), TOKENS[below(TOKENS.length)]),
      () => splice(at, below(3), TOKENS[below(TOKENS.length)]),
      () => splice(at, 0, bytes.subarray(from, from + below(200))),
      () => bytes.slice(0, at),
    ][below(7)]();
  }
  return bytes;
}

/**
 * `samples()` gives good inputs as text or bytes; keep them small. `read` gets bytes. A reader that
 * takes milliseconds gets only a `share` of the cases.
 */
export function mutationTest(reader, samples, read, share = 1) {
  const cases = Math.max(Math.min(CASES, FEWEST_CASES), Math.round(CASES * share));
  Deno.test(`${reader} gives a result or a located error for ${cases} corrupted inputs`, async () => {
    const inputs = (await samples()).map((s) => typeof s === "string" ? encodeText(s) : s);
    for (const input of inputs) await read(input);
    for (let seed = FIRST_SEED; seed < FIRST_SEED + cases; seed++) {
      try {
        await read(mutate(inputs[seed % inputs.length], seed));
      } catch (error) {
        if (!(error instanceof InputError)) {
          throw new Error(`stray exception with MUTATION_SEED=${seed}`, { cause: error });
        }
        assert.ok(error.problem.file && error.problem.message, `unlocated error, seed ${seed}`);
      }
    }
  });
}
