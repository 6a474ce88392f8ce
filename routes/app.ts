import type { Remote } from "comlink";
import { Hono, type MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { PAGES } from "../components/shell/pages.ts";
import { folderSource } from "../server/disk-source.ts";
import type { GameFolders } from "../server/find-game.ts";
import type { Launcher } from "../server/play/launcher.ts";
import { readBuiltClient } from "./built-client.ts";
import { gameRoutes } from "./game.ts";
import { CONTENT_POLICY, renderPage } from "./page.tsx";
import { playRoutes } from "./play.ts";

export interface ServerSettings {
  hostname: string;
  port: number;
  /** Starts and ends with a slash. */
  base: string;
  /** Null when hosted. */
  game: GameFolders | null;
  /** The game's program, where there is one. */
  program?: string;
}

const HASHED_ASSET_CACHING = "public, max-age=31536000, immutable";

export function createApp(
  { base, game, program }: ServerSettings,
  clientFolder: string,
  launcher?: Remote<Launcher>,
): Hono {
  const assetsFor = readBuiltClient(clientFolder);
  const client = folderSource(clientFolder);
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY" }));
  app.use(async (context, next) => {
    context.header("Content-Security-Policy", CONTENT_POLICY);
    context.header("Cache-Control", "no-cache");
    await next();
  });
  app.use(game ? onlyThisMachine : compress());
  if (game) app.route(`${base}api`, gameRoutes(game, program));
  if (game && launcher) app.route(`${base}api/play`, playRoutes(launcher));
  if (base !== "/") app.get(base.slice(0, -1), (context) => context.redirect(base));
  app.get(`${base}health`, (context) => context.json({ status: "ok" }));
  for (const page of PAGES) {
    const html = renderPage(page, { assets: assetsFor(page.island), base, local: game !== null });
    app.get(base + page.path, (context) => context.html(html));
    if (page.path) app.get(`${base}${page.path}/`, (context) => context.redirect(base + page.path));
  }
  app.get(`${base}*`, async (context) => {
    const path = context.req.path.slice(base.length);
    if (!client.locate(path)) return context.notFound();
    if (path.startsWith("assets/")) context.header("Cache-Control", HASHED_ASSET_CACHING);
    context.header("Content-Type", getMimeType(path));
    return context.body(await client.read(path));
  });
  return app;
}

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

/**
 * Keeps other sites away from the user's files. The Host check stops a site whose name has been
 * pointed at this machine; the others stop requests that another origin's page makes directly.
 */
export const onlyThisMachine: MiddlewareHandler = async (context, next) => {
  const { req } = context;
  const host = req.header("Host") ?? "";
  const origin = req.header("Origin");
  const fromOtherSite = !["same-origin", "none", undefined].includes(req.header("Sec-Fetch-Site"));
  const followsLink = req.method === "GET" && req.header("Sec-Fetch-Dest") === "document";
  const allowed = LOOPBACK_HOST.test(host) &&
    (origin === undefined || origin === `http://${host}`) &&
    (!fromOtherSite || followsLink);
  if (!allowed) return context.text("Pitwall answers only its own pages on this machine.", 403);
  await next();
};
