import { useSignal } from "@preact/signals";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { LandedItem } from "../../editor/track/ground.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { isPitItem, ITEM_KINDS } from "../../formats/track/items.ts";
import { clamp } from "../../lib/maths.ts";
import { itemCaption } from "../../view/track/item-look.ts";
import { Button } from "../ui/Button.tsx";
import { SearchField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { ItemChip, lookOf } from "./ItemChip.tsx";
import { showSelection } from "./ViewControls.tsx";

const { items, select, selection, toggleSelected } = itemsOf(workspace);

const ROWS_SHOWN = 300;

function notesOf({ id, origin, ctf }: LandedItem): string {
  return [id, origin === "overlay" && "overlay", ctf && "flag games"].filter(Boolean).join(" · ");
}

function groupOf(item: LandedItem): string {
  return isPitItem(item) ? "Pits" : ITEM_KINDS[item.kind].label;
}

/** By kind, with pits first, since they are what people come for. Every word must match. */
function search(query: string): LandedItem[] {
  const words = query.toLowerCase().split(/\s+/);
  return items.value.filter((item) => {
    const text = `${itemCaption(item, lookOf(item))} ${notesOf(item)} ${item.kind} ${
      isPitItem(item) ? "pit changer" : ""
    }`;
    return words.every((word) => text.toLowerCase().includes(word));
  }).sort((a, b) =>
    Number(isPitItem(b)) - Number(isPitItem(a)) || groupOf(a).localeCompare(groupOf(b))
  );
}

export function ItemList(): JSX.Element {
  const query = useSignal("");
  const list = useRef<HTMLDivElement>(null);
  const found = search(query.value);
  const rows = found.slice(0, ROWS_SHOWN);
  const counts = Map.groupBy(found, groupOf);
  const selected = new Set(selection.value);
  const firstSelected = rows.findIndex((item) => selected.has(item));
  useEffect(() => {
    const { current: box } = list;
    const row = box?.children[firstSelected] as HTMLElement | undefined;
    if (!box || !row || box.contains(document.activeElement)) return;
    // Not `scrollIntoView`, which on a phone would scroll the 3D view away too.
    box.scrollTop = clamp(
      box.scrollTop,
      row.offsetTop + row.offsetHeight - box.clientHeight,
      row.offsetTop,
    );
  }, [firstSelected]);

  const choose = (at: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void => {
    if (ctrlKey || metaKey) return toggleSelected(rows[at]);
    if (shiftKey && firstSelected >= 0) {
      const last = rows.findLastIndex((item) => selected.has(item));
      return select(rows.slice(Math.min(at, firstSelected), Math.max(at, last) + 1));
    }
    select([rows[at]]);
    showSelection();
  };
  const onKeyDown = (at: number, event: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (!rows[at + step] || (step === 0 && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    (list.current!.children[at + step] as HTMLElement).focus();
    if (step === 0 || !event.ctrlKey) choose(at + step, event);
  };
  return (
    <section class="track-items" aria-label="Item list">
      <div class="track-heading">
        <SearchField
          label="Search items"
          value={query.value}
          onInput={(text) => query.value = text}
        />
        <Button small disabled={found.length === 0} onClick={() => select(found)}>
          Select all {found.length}
        </Button>
      </div>
      {rows.length > 0 && (
        <div ref={list} class="track-rows" role="listbox" aria-label="Items" aria-multiselectable>
          {rows.map((item, at) => (
            <div
              key={at}
              role="option"
              data-group={at === 0 || groupOf(rows[at - 1]) !== groupOf(item)
                ? `${groupOf(item)} (${counts.get(groupOf(item))!.length})`
                : undefined}
              aria-selected={selected.has(item)}
              tabindex={at === Math.max(0, firstSelected) ? 0 : -1}
              onClick={(event) => choose(at, event)}
              onKeyDown={(event) =>
                onKeyDown(at, event)}
            >
              <ItemChip item={item} />
              <span>{itemCaption(item, lookOf(item))}</span>
              <small>{notesOf(item)}</small>
            </div>
          ))}
        </div>
      )}
      {found.length === 0 && query.value && <p class="muted">No item matches.</p>}
      {found.length > rows.length && (
        <small>Search to see the other {found.length - rows.length}.</small>
      )}
    </section>
  );
}
