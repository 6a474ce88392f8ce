// The local server's API over the game's folders. A hosted server has none of these routes.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import * as v from "valibot";
import { readStored } from "../lib/stored.ts";
import type { FileAddress, FileStatus, Installation, Place } from "../formats/installation.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError, messageOf } from "../lib/problem.ts";
import { readWithinLimit } from "../server/disk-source.ts";
import type { GameFolders } from "../server/find-game.ts";
import { installedSwitches } from "../server/game-switches.ts";
import { readLastSave } from "../server/last-save.ts";
import { Places } from "../server/places.ts";
import {
  ChangedOnDisk,
  isWritable,
  listBackups,
  readBackup,
  saveFiles,
} from "../server/safe-save.ts";
import { trackCards } from "../server/track-cards.ts";

const PLANNED_FILE = v.object({
  place: v.string(),
  path: v.string(),
  expected: v.nullable(v.string()),
  deletes: v.boolean(),
});

function addressOf(context: Context): FileAddress {
  const { place = "", path = "" } = context.req.query();
  return { place: place as Place, path };
}

function found<T>(value: T | null | undefined): T {
  if (value) return value;
  throw new HTTPException(404, { message: "There is no such file in the game's folders." });
}

/** Only pictures keep their type, so that no file of an add-on can be shown as a page. */
function contentType(path: string): string {
  if (/\.png$/i.test(path)) return "image/png";
  return /\.jpe?g$/i.test(path) ? "image/jpeg" : "application/octet-stream";
}

export function gameRoutes(game: GameFolders, program?: string): Hono {
  const places = new Places(game);
  const routes = new Hono();

  routes.get("/installation", async (context) => {
    const installation: Installation = {
      roots: game.roots,
      program,
      dataFiles: [...places.list("data")!.paths],
      switches: await installedSwitches(game),
    };
    return context.json(installation);
  });

  routes.get("/tracks", async (context) => context.json(await trackCards(game)));

  routes.get(
    "/list",
    (context) => context.json(found(places.list(addressOf(context).place)).paths),
  );

  routes.get("/file", async (context) => {
    const address = addressOf(context);
    const bytes = await readWithinLimit(found(places.readable(address)), address.path);
    return context.body(bytes, 200, { "Content-Type": contentType(address.path) });
  });

  routes.put("/files", bodyLimit({ maxSize: LIMITS.meshBytes }), async (context) => {
    const form = await context.req.formData().catch(() => new FormData());
    const contents = form.getAll("bytes");
    const files = await Promise.all(
      form.getAll("plan").map(async (entry, at) => {
        const { deletes, expected, ...address } = readStored(
          PLANNED_FILE,
          String(entry),
          "The save",
        );
        const bytes = new Uint8Array(await new Response(contents[at]).arrayBuffer());
        const path = found(places.writable(address as FileAddress));
        return { path, expected, bytes: deletes ? null : bytes };
      }),
    );
    if (files.length === 0 || files.some(({ bytes }) => bytes?.length === 0)) {
      return context.text("There is nothing to save in it.", 400);
    }
    await saveFiles(files, game.backups);
    return context.body(null, 204);
  });

  routes.get("/status", async (context) => {
    const pathOnDisk = found(places.writable(addressOf(context)));
    const status: FileStatus = {
      pathOnDisk,
      writable: await isWritable(pathOnDisk),
      backups: await listBackups(game.backups, pathOnDisk),
    };
    return context.json(status);
  });

  routes.get("/last-save", async (context) => {
    return context.json(
      await readLastSave(game.backups, found(places.writable(addressOf(context)))),
    );
  });

  routes.get("/backup", async (context) => {
    const path = found(places.writable(addressOf(context)));
    const bytes = found(await readBackup(game.backups, path, context.req.query("id") ?? ""));
    return context.body(bytes, 200, { "Content-Type": contentType(path) });
  });

  routes.onError((error, context) => {
    if (error instanceof HTTPException) return error.getResponse();
    if (error instanceof ChangedOnDisk) return context.json(error.problem, 409);
    const isMissing = (error.cause ?? error) instanceof Deno.errors.NotFound;
    const message = error instanceof InputError ? error.problem.message : messageOf(error);
    return context.text(message, isMissing ? 404 : 500);
  });
  return routes;
}
