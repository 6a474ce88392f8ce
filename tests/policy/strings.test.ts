import assert from "node:assert/strict";
import * as fc from "fast-check";
import { setPolicy, writePolicyFile } from "../../formats/policy/edit-file.ts";
import { readAsGame } from "../../formats/policy/game-reader.ts";
import { LAYOUTS, POLICY_BUILDS } from "../../formats/policy/layouts.ts";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { chooseNumbering } from "../../formats/policy/read-string.ts";
import { readPastedPolicy, readPolicy, readPolicyFile } from "../../formats/policy/read.ts";
import { NUMBER_NAMES, RULE } from "../../formats/policy/vocabulary.ts";
import { fourDigits, writeAsGame, writePolicy } from "../../formats/policy/write.ts";
import { applyChanges } from "../../lib/text.ts";
import { sharedText, testWith } from "../support/needs.ts";
import { anyPolicy, ENDURANCE, policyFile } from "./samples.ts";

const { current, january2026 } = POLICY_BUILDS;
const NORMAL = "1 0 0 0 0 0 0 0 1 1 0 0";
const TIME_TRIAL = "1 0 10000001 0 1 0 0 0 1 1 0 1 zipper 1";
const RUNS = { seed: 4, numRuns: 200 };

function inGame(string, build = current) {
  const { outcome, sections } = readAsGame(string, build);
  return outcome === "loaded"
    ? writeAsGame({ sections }, current).trimEnd()
    : `${outcome} with ${sections.length}`;
}

Deno.test("the game's reader is followed into its mistakes", () => {
  const vectors = {
    "1 0 0010000001 000000 1 0 0 0 1 1 0 1 zipper 1": TIME_TRIAL,
    "1 0 1x0 0 1.23456 12345 0.00001 0,5 1 1 0 1 Zipper 2.9 junk":
      "1 0 110 0 1.235 1.234e+04 1e-05 0 1 1 0 1 nothing 2",
    "0 0 0 0 0 0 0 0 1 1 0 0": "ignored with 0",
    "2 0 0 0 0 0 0 0 1 1 0 0": "throws with 1",
    "1 0 0 0 0 0 0 0 1 1 0 1 zipper x": "throws with 0",
    "1 0 0000000000 0 0 0 0 1 1 0 0": "replaced with 1",
    "1 0 0010000001 1 0 0 0 1 1 0 1 zipper 1": "1 0 10000001 1 0 0 0 1 1 0 1 0",
    "1 0 0010000001 1 0 0 0 1 1 1 zipper 1": "throws with 0",
    "time-trial": TIME_TRIAL,
    "TT": "replaced with 1",
  };
  for (const [string, expected] of Object.entries(vectors)) assert.equal(inGame(string), expected);
  assert.equal(inGame("1 0 0000000000 0 0 0 0 1 1 0 0", january2026), "throws with 0");
});

Deno.test("floats are written with four digits, and a half goes to the even one", () => {
  const values = [0, -2.5, 0.0001, 9999.5, 12355, 1.0625, 1000.5, 0.1];
  const written = ["0", "-2.5", "0.0001", "1e+04", "1.236e+04", "1.062", "1000", "0.1"];
  assert.deepEqual(values.map(fourDigits), written);
});

Deno.test("any policy comes back from its string, its file and the game's own reader", async () => {
  await fc.assert(
    fc.property(anyPolicy, (policy) => {
      const plain = { policy, layout: "E", conversions: [], corrections: [] };
      assert.deepEqual(readPastedPolicy(writePolicy(policy)), plain);
      assert.deepEqual(readPolicyFile(writePolicyFile(policy), "a.xml"), plain);
      assert.deepEqual(readAsGame(writePolicy(policy), current), { outcome: "loaded", ...policy });
    }),
    RUNS,
  );
});

Deno.test("any policy in an older layout is recognised and keeps what that layout holds", async () => {
  await fc.assert(
    fc.property(anyPolicy, fc.constantFrom("A", "B", "C", "D"), (policy, layout) => {
      const { numbers } = LAYOUTS[layout];
      const lost = NUMBER_NAMES.slice(numbers.length).map((name) => [name, NEUTRAL_SECTION[name]]);
      const sections = policy.sections.map((section) => ({
        ...section,
        ...Object.fromEntries(lost),
        rules: section.rules & 0xfff,
        forbiddenInputs: 0,
        pool: section.pool.filter(({ type }) => type !== "nothing"),
      }));
      const old = sections.flatMap((section) => [
        section.startLap,
        section.rules.toString(2).padStart(12, "0"),
        ...numbers.map((name) => section[name]),
        section.pool.length,
        ...section.pool.flatMap(({ type, weight }) => [type, weight]),
      ]);
      const reading = readPastedPolicy([sections.length, ...old].join(" "));
      assert.deepEqual([reading.layout, reading.policy], [layout, { sections }]);
    }),
    RUNS,
  );
});

testWith(["shared"], "the game's own presets of every age convert to today's", () => {
  const [, ...rows] = sharedText("samples/rules/policy-builtin-presets.tsv").trim().split("\n");
  for (const [layout, preset, , string] of rows.map((row) => row.split("\t"))) {
    const reading = readPastedPolicy(string);
    // The very first time trial did not ban boxes yet.
    const timeTrial = string.includes(" 000001 ")
      ? TIME_TRIAL.replace("10000001", "1")
      : TIME_TRIAL;
    assert.equal(reading.layout, layout);
    assert.equal(writePolicy(reading.policy), preset === "tt" ? timeTrial : NORMAL);
  }
  assert.equal(rows.length, 12);
  assert.equal(writePolicy(readPolicy(sharedText("samples/rules/policy-new-file.xml"))), NORMAL);
});

Deno.test("emptying the oldest layout's pool of nothing is mentioned", () => {
  const { conversions } = readPastedPolicy("1 0 0000000000 0 0 0 0 1 nothing 1");
  assert.match(conversions.at(-1), /“nothing” is now empty/);
});

Deno.test("a string from the port that sets box rules has two readings to choose from", () => {
  const reading = readPastedPolicy("1 0 1000000000000 0 0 0 0 1 cake 1");
  const rulesAs = (numbering) => chooseNumbering(reading, numbering).policy.sections[0].rules;
  assert.equal(reading.layout, "K");
  assert.deepEqual([rulesAs("port"), rulesAs("mod")], [RULE.boxOverride, 1 << 12]);
  assert.equal(chooseNumbering(reading, "mod").otherReading, undefined);
  assert.equal(writePolicy(readPolicy("1 0 0010000001 1 0 0 0 1 zipper 1 0 0")), TIME_TRIAL);
});

Deno.test("a pasted string may carry its command, quotes, stray spaces and line breaks", () => {
  const pastes = [
    `/itempolicy ${ENDURANCE}`,
    `  /ItemPolicy\u00a0${ENDURANCE.replaceAll(" 9 ", "\r\n  9\t")} \n`,
    `\`\`\`\n${ENDURANCE}\n\`\`\``,
    `“${ENDURANCE}”`,
    `itempolicy="${ENDURANCE} "`,
    `<item-policy value="${ENDURANCE}" />`,
    `\uFEFF${policyFile(ENDURANCE)}`,
  ];
  for (const paste of pastes) assert.equal(writePolicy(readPolicy(paste)), ENDURANCE, paste);
  assert.equal(writePolicy(readPolicy(" Time-Trial ")), TIME_TRIAL);
});

Deno.test("a decimal comma or another name for an item is read as meant, and reported", () => {
  const { policy, corrections } = readPastedPolicy("1 0 100 0 0 1 0 0 1,5 1 0 2 Zipper 1 anvil 2");
  assert.equal(writePolicy(policy), "1 0 100 0 0 1 0 0 1.5 1 0 2 zipper 1 anchor 2");
  assert.deepEqual(corrections.map(({ kind }) => kind), [
    "misread-number",
    "unknown-powerup",
    "unknown-powerup",
  ]);
});

Deno.test("what cannot be read is refused with the section and the field", () => {
  assert.throws(() => readPolicy("2 0 0 0 0 0 0 0 1 1 0 0"), /before the start lap of section 2/);
  assert.throws(() => readPolicy("1 0 0 0 0 0 0 0 1 1 0 1 zipper x"), /weight “x”/);
  assert.throws(() => readPolicy("/itempolicypreset cup"), /only names a file/);
  assert.throws(() => readPolicy("999999999999 0 0"), /string ends before/);
  assert.throws(() => readPolicy("1 ".repeat(200_000)), /limit/);
});

Deno.test("an edit changes only its own tokens in a file", () => {
  const text = `<!-- mine -->\r\n<item-policy-preset note='x'\r\n\r\n` +
    `itempolicy="1 0 0010000001 000000 1.0 0 0 0 1 1 0 1 zipper 1 ">\r\n</item-policy-preset>`;
  const [section] = readPolicy(text).sections;
  const edited = (...sections) => applyChanges(text, setPolicy(text, { sections }));
  assert.equal(edited(section), text);
  assert.equal(edited({ ...section, wearMultiplier: 2 }), text.replace("0 1 1 0 1", "0 2 1 0 1"));
  assert.equal(edited({ ...section, pool: [] }), text.replace("1 zipper 1", "0"));
});

Deno.test("whatever a file held, it holds the new policy after an edit", async () => {
  await fc.assert(
    fc.property(anyPolicy, anyPolicy, (before, after) => {
      const text = policyFile(writeAsGame(before, january2026));
      const { policy, corrections } = readPolicyFile(
        applyChanges(text, setPolicy(text, after)),
        "a.xml",
      );
      assert.deepEqual([policy, corrections], [after, []]);
    }),
    RUNS,
  );
});

Deno.test("a number with a unit after it is read as the game reads it", () => {
  const typed = "1.0 0 1000000000000100 0 0 1 0 0 2x 1.5f 5sec 1 zipper 50%";
  const { policy, corrections } = readPastedPolicy(typed);
  assert.equal(writePolicy(policy), "1 0 1000000000000100 0 0 1 0 0 2 1.5 5 1 zipper 50");
  assert.equal(writePolicy(policy), inGame(typed));
  assert.deepEqual(corrections.map(({ kind }) => kind), Array(5).fill("misread-number"));
});

Deno.test("a command is found behind its sender's name", () => {
  for (const before of ["Kiki: ", "<Kiki> ", "> ", "[20:15] Kiki\ntype this: `"]) {
    assert.equal(writePolicy(readPolicy(`${before}/itempolicy ${TIME_TRIAL}`)), TIME_TRIAL);
  }
  const commented = policyFile("normal").replace("?>", "?><!-- or /itempolicy tt -->");
  assert.equal(writePolicy(readPolicy(commented)), NORMAL);
});
