import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { PAGES } from "../components/shell/pages.ts";
import { gameRoutes } from "../routes/game.ts";
import { CONTENT_POLICY, renderPage } from "../routes/page.tsx";
import { readBuiltClient } from "./built-client.ts";
import { folderSource } from "./disk-source.ts";
import { onlyThisMachine } from "./only-this-machine.ts";
import type { ServerSettings } from "./start.ts";

const HASHED_ASSET_CACHING = "public, max-age=31536000, immutable";

export function createApp({ base, game }: ServerSettings, clientFolder: string): Hono {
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
  if (game) app.route(`${base}api`, gameRoutes(game));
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
