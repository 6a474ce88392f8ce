import type { ComponentChildren, JSX } from "preact";
import { type Page, PAGES } from "./pages.ts";

interface FrameProps {
  page: Page;
  actions?: ComponentChildren;
  banner?: ComponentChildren;
  /** While something covers the whole page. */
  inert?: boolean;
  children: ComponentChildren;
}

/** The bar and the page under it. The server renders this too, so it imports no styles. */
export function Frame({ page, actions, banner, inert, children }: FrameProps): JSX.Element {
  const current = (other: Page): "page" | undefined => other === page ? "page" : undefined;
  return (
    <div class="frame" inert={inert}>
      <header class="frame-bar">
        <a class="frame-brand" href="./" aria-current={current(PAGES[0])}>
          <img src="logo.svg" alt="" width={24} height={24} />
          Pitwall
        </a>
        <nav aria-label="Pages">
          {PAGES.slice(1).map((other) => (
            <a key={other.path} href={other.path} title={other.job} aria-current={current(other)}>
              {other.label}
            </a>
          ))}
        </nav>
        {actions}
      </header>
      {banner}
      <main class="frame-main">{children}</main>
    </div>
  );
}
