// Making the demo track, proving its pits, and suggesting pits on every installed race track.
import process from "node:process";
import { suggestPits } from "../checks/track/suggest-pits.ts";
import { demoTrackFiles } from "../demo/demo-track.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { type PitProof, provePits } from "../sim/pits/proof.ts";
import { benchTrack, cpuSeconds, RACE_TRACKS, record, scaled, type Target } from "./measure.ts";

/** The process's time includes the engine's compiler threads, which nobody waits for. */
async function recordDemoFiles(name: string, pictures: boolean, target?: Target): Promise<void> {
  const { folder } = demoTrackFiles();
  const paths = folder.paths.filter((path) => path.endsWith(".png") === pictures);
  let mainThread = 0;
  const seconds = await cpuSeconds(async () => {
    const before = process.threadCpuUsage();
    await Promise.all(paths.map(folder.read));
    const { user, system } = process.threadCpuUsage(before);
    mainThread = (user + system) / 1000;
  });
  record(`demo track, ${name}, on the main thread`, scaled(mainThread), "ms", target);
  record(`demo track, ${name}, on all threads`, 1000 * seconds, "ms");
}

await recordDemoFiles("meshes and XML", false, { atMost: 200 });
await recordDemoFiles("pictures", true);

const demo = await loadTrack(demoTrackFiles());
const proveDemo = (): PitProof[] =>
  provePits(demo, readSceneItems(demo.sceneText), { tuning: builtInTuning() });
record("demo track, four pits proved in both directions", await cpuSeconds(proveDemo), "s");

let served = 0;
for (const ident of Deno.args.length > 0 ? Deno.args : RACE_TRACKS) {
  let rows = 0;
  const seconds = await cpuSeconds(async () => {
    rows = suggestPits({ track: await loadTrack(await benchTrack(ident)) }).rows.length;
  });
  record(`${ident} loaded and ${rows} rows suggested`, seconds, "s", { atMost: 5 });
  if (rows > 0) served++;
}
record("tracks with a row", served, "", Deno.args.length > 0 ? undefined : { atLeast: 19 });
