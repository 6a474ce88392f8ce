import { checkPolicyFile } from "../../checks/policy/check-file.ts";
import { describeSection } from "../../formats/policy/describe.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { decodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { ENDURANCE, policyFile } from "../policy/samples.ts";
import { mutationTest } from "../support/mutation.ts";

const STRINGS = [
  ENDURANCE,
  "1 0 0010000001 1 0 0 0 1 1 0 1 zipper 1",
  "1 0 1000000000000 0 0 0 0 1 cake 1",
];

mutationTest("the policy string reader", () => STRINGS, (bytes) => {
  readPolicy(decodeText(bytes)).sections.forEach(describeSection);
});

mutationTest("the policy file check", () => STRINGS.map(policyFile), (bytes) => {
  const text = decodeText(bytes);
  for (const { fix } of checkPolicyFile(text, "cup.xml")) applyChanges(text, fix?.changes ?? []);
});
