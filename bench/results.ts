// How fast a server's whole history and a long replay are read.
import initSqlJs from "sql.js/dist/sql-wasm-inline.js";
import { encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { sumOf } from "../lib/maths.ts";
import { withResults } from "../season/races.ts";
import { readResults } from "../season/read-results.ts";
import { NEW_SEASON } from "../season/season.ts";
import { standingsOf } from "../season/standings.ts";
import { inBrowser, metricsOf } from "./browser.ts";
import { cpuSeconds, record, scaled } from "./measure.ts";

const ROWS = 100_000;
const REPLAY_BYTES = 64 * 1024 * 1024;
const IDLE_SECONDS = 0.02;
const KARTS = 10;
const LAP = { metres: 1000, rows: 400 };

/** Races of ten from 500 drivers, each row a copy of a real one. */
async function largeDatabase(): Promise<Bytes> {
  const real = new URL("../tests/fixtures/winter-cup/winter_cup.db", import.meta.url);
  const database = new (await initSqlJs()).Database(Deno.readFileSync(real));
  database.run(`
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${ROWS - 9})
    INSERT INTO v1_winter_cup_results SELECT one.* FROM n, v1_winter_cup_results one WHERE one.rowid = 2;
    UPDATE v1_winter_cup_results SET time = datetime(1.7e9 + rowid / ${KARTS} * 600, 'unixepoch'),
      username = 'Driver ' || (rowid * 7 % 500), result = 100 + rowid % 97, venue = 'track' || (rowid / ${KARTS} % 20)`);
  return database.export() as Bytes;
}

function largeReplay(): Bytes {
  const row = (at: number): string =>
    `${(at / 10).toFixed(6)}  ${
      (at % LAP.rows).toFixed(6)
    } 0.292736 -3.749785  0.000000 -0.707107 ` +
    "0.000000 0.707107  25.000000  0.000000  0.292736 0.292736 0.292736 0.292736 0  0 0.000000 0 0 0  " +
    `${(at * LAP.metres / LAP.rows).toFixed(6)} 0 0 0 0 0 0  750 1360 100 2\n`;
  const count = Math.ceil(REPLAY_BYTES / KARTS / row(LAP.rows).length);
  const laps = Math.floor((count - 1) / LAP.rows);
  const rows = `size: ${count}\n${Array.from({ length: count }, (_, at) => row(at)).join("")}`;
  const header = `version: 5\n${"kart: tux Tux\n".repeat(KARTS)}track: demo\nlaps: ${laps}\n`;
  return encodeText(`${header}min_time: ${laps * LAP.rows / 10}\n${rows.repeat(KARTS)}`);
}

const [database, replay] = [await largeDatabase(), largeReplay()];
const openDatabase = async (): Promise<unknown> =>
  standingsOf(withResults(NEW_SEASON, [await readResults(database, "a.db")]));
record("100,000 result rows, with standings", await cpuSeconds(openDatabase), "s", { atMost: 2 });
record("A replay of 64 MB", await cpuSeconds(() => readResults(replay, "a.replay")), "s", {
  atMost: 5,
});

await inBrowser(async (page, devTools) => {
  const folder = Deno.makeTempDirSync();
  const browser = await page.context().browser()!.newBrowserCDPSession();
  /** Of the renderers. The page's workers are threads of its own. */
  const processSeconds = async (): Promise<number> => {
    const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
    return sumOf(processInfo.filter(({ type }) => type === "renderer"), ({ cpuTime }) => cpuTime);
  };
  await page.goto("season");
  await page.getByRole("tab", { name: "Results" }).click();
  // Chromium's own address bar is drawn by a renderer too, which is still starting up by now.
  for (let last = -1; await processSeconds() > last + IDLE_SECONDS;) {
    last = await processSeconds();
    await page.waitForTimeout(1000);
  }
  for (const [name, bytes, atMost] of [["a.db", database, 2], ["a.replay", replay, 5]] as const) {
    Deno.writeFileSync(`${folder}/${name}`, bytes);
    const input = page.locator("main input[type=file]");
    await input.waitFor({ state: "attached" });
    const [before, started] = [await metricsOf(devTools), await processSeconds()];
    await input.setInputFiles(`${folder}/${name}`);
    await page.getByText(`Read ${name}`).waitFor();
    record(`${name} in the page`, scaled(await processSeconds() - started), "s", {
      atMost,
    });
    const busy = (await metricsOf(devTools)).TaskDuration - before.TaskDuration;
    record("  of which on the page's own thread", scaled(busy), "s");
    // The prediction would be counted with the next file.
    await page.getByText("Working out the plans").waitFor({ state: "hidden" });
  }
  Deno.removeSync(folder, { recursive: true });
});
