import { renderToString } from "preact-render-to-string";
import { Frame } from "../components/shell/Frame.tsx";
import { type Page, titleOf } from "../components/shell/pages.ts";

export interface PageAssets {
  entry: string;
  preloads: string[];
  styles: string[];
}

interface PageSettings {
  assets: PageAssets;
  /** Where the app's root is, as an absolute path or relative to this page. */
  base: string;
  /** Whether the server offers the game's folders. */
  local?: boolean;
  /** Names the build that the static site keeps for use offline. */
  offlineBuild?: string;
}

/** Styles may be inline because the source pane and the plots write their own. SQLite is WebAssembly. */
export const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "object-src 'none'",
  "base-uri 'self'",
  "form-action 'none'",
].join("; ");

/** The frame of a page. Its island fills it in, since the open event lives in the browser. */
export function renderPage(page: Page, settings: PageSettings): string {
  const { assets, base, local, offlineBuild } = settings;
  return "<!doctype html>" + renderToString(
    <html lang="en" data-local={local || undefined} data-offline-build={offlineBuild}>
      <head>
        <meta charset="utf-8" />
        <base href={base} />
        <meta http-equiv="Content-Security-Policy" content={CONTENT_POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="description" content={page.job} />
        <title>{titleOf(page)}</title>
        <link rel="icon" href="logo.svg" type="image/svg+xml" />
        {assets.styles.map((href) => <link key={href} rel="stylesheet" href={href} />)}
        {assets.preloads.map((href) => <link key={href} rel="modulepreload" href={href} />)}
        <script type="module" src={assets.entry} />
      </head>
      <body>
        <Frame page={page}>
          <p class="page-wait">
            Loading…
            <noscript>Pitwall needs JavaScript.</noscript>
          </p>
        </Frame>
      </body>
    </html>,
  );
}
