import { packFiles, readPack } from "../../event/pack.ts";
import { readZip } from "../../lib/zip.ts";
import { fixture, PACK } from "../pack/samples.ts";
import { mutationTest } from "../support/mutation.ts";

const MANIFEST = "pitwall-event.json";

mutationTest("the pack reader", () => [fixture("pack-v1.zip")], async (bytes) => {
  readPack(await readZip(bytes, "cup.zip"), "cup.zip");
});

mutationTest("the reader of a pack’s manifest", () => [packFiles(PACK).get(MANIFEST)], (bytes) => {
  readPack(packFiles(PACK).set(MANIFEST, bytes), "cup.zip");
});
