// Starts the game. A request says what to race, and never what to run.
import { proxy, type Remote } from "comlink";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as v from "valibot";
import type { PlayNews } from "../event/play.ts";
import { SETTINGS_SCHEMA } from "../formats/race-settings.ts";
import { encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { limitFileCount, LIMITS } from "../lib/limits.ts";
import { messageOf } from "../lib/problem.ts";
import { readStored } from "../lib/stored.ts";
import type { Launch, Launcher } from "../server/play/launcher.ts";

const FILE = v.optional(v.object({ file: v.string(), text: v.string() }));

/** Each `bytes` of the form is the file at that place in `paths`. */
const REQUEST = v.object({
  spec: v.object({
    settings: SETTINGS_SCHEMA,
    ident: v.optional(v.string()),
    ...{ overlay: FILE, tuning: FILE, odds: FILE, policy: FILE },
  }),
  headless: v.boolean(),
  ident: v.string(),
  installed: v.boolean(),
  paths: v.array(v.string()),
});

async function readLaunch(form: FormData): Promise<Launch> {
  const { paths, ...request } = readStored(REQUEST, String(form.get("request")), "The request");
  limitFileCount(paths.length, request.ident);
  const contents = form.getAll("bytes");
  const files = new Map<string, Bytes>();
  for (const [at, path] of paths.entries()) {
    files.set(path, new Uint8Array(await new Response(contents[at]).arrayBuffer()));
  }
  return { ...request, files, id: crypto.randomUUID() };
}

/** The answer is a line of `PlayNews` at the start, and one at the end. Dropping it cancels. */
export function playRoutes(launcher: Remote<Launcher>): Hono {
  const routes = new Hono();
  routes.post("/", bodyLimit({ maxSize: LIMITS.zipBytes }), async (context) => {
    const launch = await readLaunch(await context.req.formData());
    let isHeard = true;
    const news = new ReadableStream({
      start(stream): void {
        const tell = (news: PlayNews): void => {
          if (isHeard) stream.enqueue(encodeText(`${JSON.stringify(news)}\n`));
        };
        launcher.launch(launch, proxy((leftOut) => tell({ leftOut })))
          .then((report) => tell({ report }), (error) => tell({ error: messageOf(error) }))
          .then(() => {
            if (isHeard) stream.close();
            isHeard = false;
          });
      },
      cancel(): Promise<void> {
        isHeard = false;
        return launcher.cancel(launch.id);
      },
    });
    return context.body(news, 200, { "Content-Type": "application/x-ndjson" });
  });
  routes.onError((error, context) => context.text(messageOf(error), 400));
  return routes;
}
