import { toBase64url } from "@exodus/bytes/base64.js";
import { readLinkFragment } from "../../event/link.ts";
import { decodeText } from "../../lib/encoding.ts";
import { LINK_PREFIX } from "../../lib/stored.ts";
import { fixture, SETTINGS } from "../pack/samples.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { mutationTest } from "../support/mutation.ts";

const CONTENT = JSON.stringify({ version: 1, name: "Cup", policy: ENDURANCE, settings: SETTINGS });

mutationTest("the link reader", () => [fixture("link-v1.txt")], (bytes) => {
  readLinkFragment(decodeText(bytes));
});

mutationTest("the reader of what a link carries", () => [CONTENT], (bytes) => {
  readLinkFragment(LINK_PREFIX + toBase64url(bytes));
});
