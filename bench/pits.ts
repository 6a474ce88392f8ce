// Making the demo track, proving its pits, and suggesting pits on every installed race track.
import { suggestPits } from "../checks/track/suggest-pits.ts";
import { demoTrackFiles } from "../formats/demo/demo-track.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { provePits } from "../sim/pits/proof.ts";
import { benchTrack, cpuSeconds, record } from "./measure.ts";

/** The race tracks of SuperTuxKart 1.4. */
const TRACKS = `abyss black_forest candela_city cocoa_temple cornfield_crossing fortmagma
  gran_paradiso_island hacienda lighthouse mines minigolf olivermath ravenbridge_mansion sandtrack
  scotland snowmountain snowtuxpeak stk_enterprise volcano_island xr591 zengarden`.split(/\s+/);

async function recordDemoFiles(name: string, pictures: boolean, atMost?: number): Promise<void> {
  const { folder } = demoTrackFiles();
  const paths = folder.paths.filter((path) => path.endsWith(".png") === pictures);
  const seconds = await cpuSeconds(() => Promise.all(paths.map(folder.read)));
  record(`demo track, ${name}`, 1000 * seconds, "ms", atMost ? { atMost } : undefined);
}

await recordDemoFiles("meshes and XML", false, 200);
await recordDemoFiles("pictures", true);

const demo = await loadTrack(demoTrackFiles());
const proveDemo = () =>
  provePits(demo, readSceneItems(demo.sceneText), { tuning: builtInTuning() });
record("demo track, four pits proved in both directions", await cpuSeconds(proveDemo), "s");

let served = 0;
for (const ident of Deno.args.length > 0 ? Deno.args : TRACKS) {
  let rows = 0;
  const seconds = await cpuSeconds(async () => {
    rows = suggestPits({ track: await loadTrack(benchTrack(ident)) }).rows.length;
  });
  record(`${ident} loaded and ${rows} rows suggested`, seconds, "s", { atMost: 5 });
  if (rows > 0) served++;
}
record("tracks with a row", served, "", Deno.args.length > 0 ? undefined : { atLeast: 19 });
