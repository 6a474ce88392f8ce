import type { MiddlewareHandler } from "hono";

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
