import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";

interface PanelProps {
  title: string;
  /** One line under the title. */
  about?: ComponentChildren;
  actions?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, about, actions, children, ...rest }: PanelProps): JSX.Element {
  return (
    <section class={`panel ${rest.class ?? ""}`} aria-label={title}>
      <div class="panel-head">
        <div>
          <h2>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface FoldProps {
  /** Its content is made only once it has been opened. */
  lazy?: boolean;
  title: ComponentChildren;
  open?: boolean;
  children: ComponentChildren;
}

/** Keeps rare settings out of the way. */
export function Fold({ title, open, lazy, children }: FoldProps): JSX.Element {
  const wanted = useSignal(!lazy);
  return (
    <details class="fold" open={open} onToggle={() => wanted.value = true}>
      <summary>{title}</summary>
      <div class="stack">{wanted.value && children}</div>
    </details>
  );
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ComponentChildren }[];
  value: Id | null;
  onChange: (id: Id) => void;
}

/** The row of tabs alone. The caller shows the content, in an element with `role="tabpanel"`. */
export function Tabs<Id extends string>(
  { label, tabs, value, onChange }: TabsProps<Id>,
): JSX.Element {
  const selected = Math.max(0, tabs.findIndex(({ id }) => id === value));
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (step === 0) return;
    event.preventDefault();
    const next = (selected + step + tabs.length) % tabs.length;
    onChange(tabs[next].id);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab, index) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-selected={tab.id === value}
          tabindex={index === selected ? 0 : -1}
          onClick={() => onChange(tab.id)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}

/** A table that scrolls sideways on a narrow screen. Give number cells the class `number`. */
export function Table(
  { label, children }: { label: string; children: ComponentChildren },
): JSX.Element {
  return (
    <div class="table-scroll" role="group" aria-label={label} tabindex={0}>
      <table class="table">{children}</table>
    </div>
  );
}
