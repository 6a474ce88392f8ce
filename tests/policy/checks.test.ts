import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkPolicyFile } from "../../checks/policy/check-file.ts";
import { POLICY_RULES } from "../../checks/policy/rules.ts";
import { writePolicyFile } from "../../formats/policy/edit-file.ts";
import { NEUTRAL_SECTION, NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { PRESETS } from "../../formats/policy/presets.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import * as form from "../../formats/policy/section-edits.ts";
import * as timeline from "../../formats/policy/timeline-edits.ts";
import { INPUT, RULE, RULE_NAMES } from "../../formats/policy/vocabulary.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import { applyChanges } from "../../lib/text.ts";
import { anyPolicy, ENDURANCE, policyFile } from "./samples.ts";

const pool = (...entries) => entries.map(([type, weight]) => ({ type, weight }));
const ZIPPERS = { pool: pool(["zipper", 1]) };
const GRANT = { ...ZIPPERS, rules: RULE.perLap | RULE.noBoxes, itemsPerLap: 1 };
const of = (...sections) =>
  writePolicy({
    sections: sections.map((section, startLap) => ({ ...NEUTRAL_SECTION, startLap, ...section })),
  });
const plain = (count) => of(...Array(count).fill({}));

/** For each rule: a string or file that breaks it, and the race in which it does. */
const CASES = {
  "file-ignored": ['<item-policy itempolicy="tt"/>'],
  "too-few-tokens": ["2 0 0 0 0 0 0 0 1 1 0 0"],
  "bad-weight": ["1 0 0 0 0 0 0 0 1 1 0 1 zipper 9999999999"],
  "bad-number": ["1 0 0 0 0 0 0 0 much 1 0 0"],
  "no-sections": ["0 0 0 0 0 0 0 0 1 1 0 0"],
  "not-a-policy": ["timetrail"],
  "keyword": ["TT"],
  "spacing": ["1 0  0 0 0 0 0 0 1 1 0 0"],
  "left-over": ["1 0 0 0 0 0 0 0 1 1 0 0 7"],
  "unknown-powerup": [of(GRANT).replace("zipper", "boost")],
  "misread-number": ["1 0 0 0 0 0 0 0 0,5 1 0 0"],
  "old-layout": ["1 0 0010000001 1 0 0 0 1 1 0 1 zipper 1"],
  "port-numbering": ["1 0 1000000000000 0 0 0 0 1 cake 1"],
  "weightless-pool": [of({ pool: pool(["zipper", 0]) })],
  "weight-range": [of({ pool: pool(["zipper", -1], ["cake", 3]) })],
  "empty-boxes": [of({ rules: RULE.boxOverride, pool: pool(["nothing", 1]) })],
  "too-long": [plain(11)],
  "lap-trial-pace-car": [of({ rules: RULE.paceCar }), { mode: "lap-trial" }],
  "first-start": [of({ startLap: 2 })],
  "start-order": [of({}, { startLap: 5 }, { startLap: 3 })],
  "too-long-for-january": [plain(5)],
  "after-finish": [of({}, { startLap: 5 }), { laps: 5 }],
  "grant-without-pool": [of({ ...GRANT, pool: [] })],
  "pool-confiscates": [of(ZIPPERS)],
  "idle-rule": [of({ rules: RULE.unlapping })],
  "idle-number": [of({ pitTime: 4 })],
  "grants-nothing": [of({ ...ZIPPERS, rules: RULE.lump, lumpFactor: 0.3333 }), { laps: 3 }],
  "fraction": [of({ ...GRANT, itemsPerLap: 1.5 })],
  "tight-cap": [of({ ...GRANT, rules: GRANT.rules | RULE.cap })],
  "top-up-with-boxes": [of({ ...GRANT, rules: RULE.perLap | RULE.topUp })],
  "automatic-weights": [of({ rules: RULE.automaticWeights })],
  "override-without-boxes": [of({ ...ZIPPERS, rules: RULE.boxOverride }), { mode: "time-trial" }],
  "box-odds-differ": [of({ rules: RULE.boxOverride, pool: pool(["cake", 1], ["cake", 2]) })],
  "nothing-in-pool": [of({ ...GRANT, pool: pool(["cake", 1], ["nothing", 2]) })],
  "grid-inputs": [of({}, { forbiddenInputs: INPUT.skid })],
  "no-fuel-choice": [of({ forbiddenInputs: INPUT.nitro }), { fuelMode: "on" }],
  "unusable-grant": [of({ ...GRANT, forbiddenInputs: INPUT.fire })],
  "stuck": [of({ forbiddenInputs: INPUT.brake | INPUT.rescue })],
  "pit-time-range": [of({ rules: RULE.pitTime, pitTime: 1 }), { fuelMode: "on" }],
  "pit-time-ai": [of({ rules: RULE.pitTime, pitTime: 5 }), { online: false }],
  "uneven-gap": [of({ rules: RULE.paceCar, paceCarGap: 0.5 })],
  "unlapping-online": [of({ rules: RULE.paceCar | RULE.unlapping })],
  "ghosts-end": [of({ rules: RULE.ghosts }, {})],
  "multiplier": [of({ fuelMultiplier: 0 })],
  "count-range": [of({ ...GRANT, itemsPerLap: 30 }), { laps: 10 }],
  "many-digits": [of({ wearMultiplier: 1.23456 })],
  "unknown-bits": [of({ rules: 1 << 12 })],
  "endless-stock": ["tt", { mode: "follow-the-leader" }],
  "large-weights": [of({ pool: pool(["zipper", 40_000], ["cake", 1]) })],
  "file-name": ["normal", {}, "my cup.xml"],
  "many-sections": [plain(5)],
  "needs-late-build": [of({ rules: RULE.nitroRefill })],
  "send-again": [plain(2)],
};

const check = (text, race, file = "cup.xml") => checkPolicyFile(text, file, race);
const errorsOf = (text, race) => check(text, race).filter(({ severity }) => severity === "error");

Deno.test("every rule finds its mistake, and its fix removes it without adding an error", () => {
  assert.deepEqual(Object.keys(CASES).map((name) => `policy-${name}`), Object.keys(POLICY_RULES));
  for (const [name, [string, race, file]] of Object.entries(CASES)) {
    const text = string.startsWith("<") ? string : policyFile(string);
    const find = (within) =>
      check(within, race, file).find(({ rule }) => rule === `policy-${name}`);
    assert.ok(find(text), name);
    if (!find(text).fix) continue;
    const fixed = applyChanges(text, find(text).fix.changes);
    assert.deepEqual([find(fixed), errorsOf(fixed, race)], [undefined, []], name);
  }
});

Deno.test("sound policies and every starting point have no errors", () => {
  assert.deepEqual(check(policyFile("normal")).concat(check(policyFile("tt"))), []);
  assert.deepEqual(errorsOf(policyFile(ENDURANCE), { laps: 25 }), []);
  for (const { policy, settings } of PRESETS) {
    assert.deepEqual(errorsOf(writePolicyFile(policy), settings), []);
  }
});

Deno.test("an old string's finding says what the game makes of that very string", () => {
  const message = (string) => check(policyFile(string))[0].message;
  assert.match(message(CASES["old-layout"][0]), /reads it as: .*no fuel use; no braking/);
  assert.match(message("1 0 0010000001 1 0 0 0 1 1 1 zipper 1"), /layout C.*game exits/);
  assert.match(message("1 0 0000000000 0 0 0 0 1 1 0 0"), /normal rules/);
});

Deno.test("length matters only online, and padding can be taken out", () => {
  assert.deepEqual(errorsOf(policyFile(plain(30)), { online: false }), []);
  const padded = policyFile(
    plain(5).replaceAll("0 0 0 0 0 0 1", `${"0".repeat(17)} `.repeat(2) + "0 0 0 0 1"),
  );
  const [{ fix }] = errorsOf(padded);
  assert.equal(applyChanges(padded, fix.changes), policyFile(plain(5)));
});

Deno.test("the fixes on offer clear every error of any policy that can be read", async () => {
  await fc.assert(
    fc.property(anyPolicy, (policy) => {
      let text = writePolicyFile(policy);
      for (let fixes = 0, error; [error] = errorsOf(text, { online: false }), error; fixes++) {
        assert.ok(fixes < 20 && error.fix, error.rule);
        text = applyChanges(text, error.fix.changes);
      }
    }),
    { seed: 4, numRuns: 150 },
  );
});

Deno.test("no sequence of form edits makes a policy with an error", async () => {
  const inSection = (change) => (policy, index, value) =>
    timeline.withSection(policy, index, change(policy.sections[index], value));
  const types = ["nothing", "zipper", "cake"];
  const edits = [
    (policy, _, value) => timeline.splitAt(policy, value),
    (policy, index) => timeline.duplicateSection(policy, index, 30),
    timeline.removeSection,
    ...[...RULE_NAMES, "boxOverride", "automaticWeights"].map((rule) =>
      inSection((section, value) => form.withRule(section, rule, value % 3 > 0))
    ),
    ...types.map((type) =>
      inSection((section, value) => {
        const others = section.pool.filter((entry) => entry.type !== type);
        return form.withPool(section, value % 2 ? others : [...others, { type, weight: 1 }]);
      })
    ),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(3), fc.nat(29)), {
    size: "large",
    maxLength: 40,
  });
  await fc.assert(
    fc.property(steps, (sequence) => {
      const policy = sequence.reduce(
        (before, [edit, index, value]) => edit(before, index % before.sections.length, value),
        NORMAL_POLICY,
      );
      assert.deepEqual(errorsOf(writePolicyFile(policy), { online: false }), []);
    }),
    { seed: 4, numRuns: 500 },
  );
});

Deno.test("a split carries rules on but not a restart, and a copy pushes later sections back", () => {
  const policy = readPolicy(ENDURANCE);
  const starts = ({ sections }) => sections.map(({ startLap }) => startLap);
  assert.equal(timeline.splitAt(policy, 4).sections[1].rules, RULE.perLap);
  assert.deepEqual(starts(timeline.duplicateSection(policy, 1, 25)), [0, 9, 19, 29]);
  assert.deepEqual(starts(timeline.removeSection(policy, 0)), [0, 19]);
});

Deno.test("a count that overflows in a race of the usual length is found without --laps", () => {
  const [{ message }] = check(policyFile(of({ ...GRANT, itemsPerLap: 100 })));
  assert.match(message, /holds 300 on lap 3/);
});
