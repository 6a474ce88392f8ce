export interface Page {
  /** Relative to the app's root. */
  path: string;
  label: string;
  job: string;
  /** The file in islands/ whose default export fills the page. */
  island: string;
}

export const PAGES: readonly Page[] = [
  { path: "", label: "Home", job: "Choose a track or a draft.", island: "Home" },
  { path: "track", label: "Track", job: "Place tyre changers and pumps.", island: "TrackEditor" },
  { path: "rules", label: "Rules", job: "Compose the rules of a race.", island: "RulesComposer" },
  { path: "tyres", label: "Tyres", job: "Tune compounds, fuel and classes.", island: "TyreLab" },
  { path: "strategy", label: "Strategy", job: "See which plan wins.", island: "Strategy" },
  { path: "season", label: "Season", job: "Run a server, and add up results.", island: "Season" },
  { path: "drive", label: "Race", job: "Drive a test lap or a race.", island: "Drive" },
];

export function titleOf(page: Page): string {
  return page.path ? `${page.label} · Pitwall` : "Pitwall";
}
