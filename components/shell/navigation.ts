// Pages change without a reload, so the loaded track and the undo history stay in memory.
import { computed, signal } from "@preact/signals";
import { workspace } from "../workspace.ts";
import { type Page, PAGES, titleOf } from "./pages.ts";

const ROOT = new URL(document.baseURI);

function pageAt({ origin, pathname }: URL | Location): Page | undefined {
  const path = pathname.replace(/(?:index\.html)?$/, "").replace(/\/?$/, "/");
  if (origin !== ROOT.origin) return undefined;
  return PAGES.find((page) => (ROOT.pathname + page.path).replace(/\/?$/, "/") === path);
}

export const currentPage = computed(() =>
  PAGES.find(({ path }) => path === workspace.page.value) ?? PAGES[0]
);

export const saveDialogOpen = signal(false);

function showAddress(): void {
  workspace.page.value = pageAt(location)?.path ?? "";
}

/** `href` is relative to the app's root, as in `navigate("track")`. */
export function navigate(href: string): void {
  const url = new URL(href, ROOT);
  if (url.href !== location.href) history.pushState(null, "", url);
  showAddress();
}

export function followLinks(): void {
  // A relative base would otherwise move with the address.
  document.querySelector("base")!.href = ROOT.href;
  showAddress();
  currentPage.subscribe((page) => {
    document.title = titleOf(page);
    // Undo shows the page that a step belongs to.
    if (page !== (pageAt(location) ?? PAGES[0])) navigate(page.path || "./");
  });
  addEventListener("popstate", showAddress);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.href || link.target || link.download || modified || event.defaultPrevented) return;
    if (!pageAt(new URL(link.href))) return;
    event.preventDefault();
    navigate(link.href);
  });
}
