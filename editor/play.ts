// The open event in the real game, by way of the local server.
import { signal } from "@preact/signals";
import type { TrackFinding } from "../checks/track/source.ts";
import type { PlayNews, PlayReport } from "../event/play.ts";
import type { RaceSettings } from "../formats/race-settings.ts";
import { readTrackInfo } from "../formats/track/info.ts";
import { decodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { readOr } from "../lib/problem.ts";
import { eventOf } from "./event.ts";
import { isSceneAlone, openTrackFiles } from "./game-files.ts";
import { Task } from "./jobs.ts";
import { part } from "./workspace.ts";

/** The second shows that the ring of checks closes. */
const TEST_LAPS = 2;

export interface GameOutcome {
  /** A test has one for each direction, as far as it got. */
  runs: (PlayReport & { reverse: boolean })[];
  findings: TrackFinding[];
}

async function* newsIn(response: Response): AsyncGenerator<PlayNews> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop()!;
    for (const line of lines) yield JSON.parse(line);
  }
}

export const playOf = part((workspace) => {
  const task = new Task();
  const isTest = signal(false);
  const isShown = signal(false);
  const leftOut = signal<readonly string[]>([]);
  const outcome = signal<GameOutcome | null>(null);

  /** With unsaved edits. The server has an installed track's other files already. */
  async function trackToSend(): Promise<
    { form: object; files: Map<string, Bytes>; both: boolean }
  > {
    const [ref, edited] = [
      workspace.trackRef.peek(),
      await workspace.filesOfTrack(workspace.track.peek()),
    ];
    if (isSceneAlone(ref)) {
      throw new Error("A scene alone cannot be raced. Open the track's folder.");
    }
    const { ident, folder } = await openTrackFiles(ref, workspace.files);
    const installed = ref.source === "installed";
    const files = new Map<string, Bytes>();
    for (const path of folder.paths.filter((path) => !installed || path === "track.xml")) {
      files.set(path, await folder.read(path));
    }
    for (const [path, bytes] of edited) files.set(path, bytes);
    const info = decodeText(files.get("track.xml") ?? new Uint8Array());
    const both = readOr(() => readTrackInfo(info).allowsReverse, false);
    return { form: { ident, installed, paths: [...files.keys()] }, files, both };
  }

  async function launch(
    request: object,
    files: Map<string, Bytes>,
    signal: AbortSignal,
  ): Promise<PlayReport> {
    const body = new FormData();
    body.append("request", JSON.stringify(request));
    for (const bytes of files.values()) body.append("bytes", new Blob([bytes]));
    const response = await workspace.files!.call("play", {}, { method: "POST", body, signal });
    for await (const news of newsIn(response)) {
      if ("leftOut" in news) leftOut.value = news.leftOut;
      else if ("report" in news) return news.report;
      else throw new Error(news.error);
    }
    throw new Error("The server has stopped, and the game with it.");
  }

  async function start(headless: boolean): Promise<void> {
    [isTest.value, isShown.value, leftOut.value, outcome.value] = [headless, true, [], null];
    const spec = { ...eventOf(workspace).spec.peek(), scene: undefined };
    const runs = await task.run(async ({ signal, onProgress }) => {
      const { form, files, both } = await trackToSend();
      const directions = headless && both ? [false, true] : [spec.settings.reverse && both];
      const runs: GameOutcome["runs"] = [];
      for (const reverse of directions) {
        onProgress(runs.length / directions.length);
        const settings: RaceSettings = {
          ...spec.settings,
          reverse,
          ...headless && { laps: TEST_LAPS },
        };
        const request = { ...form, headless, spec: { ...spec, settings } };
        runs.push({ ...await launch(request, files, signal), reverse });
        if (!runs.at(-1)!.finished) break;
      }
      return runs;
    });
    if (task.error.peek()) isShown.value = true;
    if (!runs) return;
    const findings = runs.flatMap((run) => run.findings);
    outcome.value = {
      runs,
      findings: [...new Map(findings.map((it) => [it.message, it])).values()],
    };
    isShown.value = headless || findings.length > 0;
  }

  /** A race that is on is shown again, and not thrown away. */
  function play(): void {
    if (task.progress.peek() && !isTest.peek()) isShown.value = true;
    else void start(false);
  }

  return { task, isTest, isShown, leftOut, outcome, play, test: (): void => void start(true) };
});
