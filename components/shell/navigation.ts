// Pages change without a reload, so the loaded track and the undo history stay in memory.
import { signal } from "@preact/signals";
import { type Page, PAGES, titleOf } from "./pages.ts";

const ROOT = new URL(document.baseURI);

function pageAt({ origin, pathname }: URL | Location): Page | undefined {
  const path = pathname.replace(/(?:index\.html)?$/, "").replace(/\/?$/, "/");
  if (origin !== ROOT.origin) return undefined;
  return PAGES.find((page) => (ROOT.pathname + page.path).replace(/\/?$/, "/") === path);
}

export const currentPage = signal(pageAt(location) ?? PAGES[0]);

/** `href` is relative to the app's root, as in `navigate("track")`. */
export function navigate(href: string): void {
  const url = new URL(href, ROOT);
  if (url.href !== location.href) history.pushState(null, "", url);
  currentPage.value = pageAt(url) ?? PAGES[0];
}

export function followLinks(): void {
  // A relative base would otherwise move with the address.
  document.querySelector("base")!.href = ROOT.href;
  currentPage.subscribe((page) => document.title = titleOf(page));
  addEventListener("popstate", () => currentPage.value = pageAt(location) ?? PAGES[0]);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.href || link.target || link.download || modified || event.defaultPrevented) return;
    if (!pageAt(new URL(link.href))) return;
    event.preventDefault();
    navigate(link.href);
  });
}
