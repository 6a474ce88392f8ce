// Load it with `onDemand`: CodeMirror is large.
import { defaultKeymap } from "@codemirror/commands";
import { xmlLanguage } from "@codemirror/lang-xml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Finding } from "../../checks/finding.ts";
import type { Document } from "../../editor/documents.ts";
import { newGesture } from "../../editor/workspace.ts";
import { clamp } from "../../lib/maths.ts";
import { changesBetween, type TextChange } from "../../lib/text.ts";
import { documents, redo, undo, workspace } from "../workspace.ts";
import { PlainLines } from "./line-ends.ts";
import "./source-pane.css";

/** A longer pause in typing begins a new undo step. */
const TYPING_PAUSE_MS = 1000;
const FROM_OUTSIDE = Annotation.define<true>();

type SourcePlace = Pick<Finding, "line" | "range">;

interface SourcePaneProps {
  document: Document;
  /** Those of this document. Each is underlined, with its message and fix on hover. */
  findings?: readonly Finding[];
  /** Scrolled to and selected whenever another object is passed. */
  reveal?: SourcePlace | null;
}

/** A default that is only being shown is opened by the first edit. */
function change(shown: Document, label: string, changes: TextChange[], gesture?: string): void {
  const { id, kind } = shown;
  const open = documents[kind].peek()?.id === id ? undefined : { [kind]: shown };
  workspace.dispatch({ label, open, changes: { [kind]: changes }, gesture });
}

function recordTyping(shown: Document): (update: ViewUpdate) => void {
  let gesture = "";
  let lastTyped = -Infinity;
  return ({ docChanged, changes, transactions }) => {
    if (!docChanged || transactions.some((step) => step.annotation(FROM_OUTSIDE))) return;
    const now = workspace.document(shown.id) ?? shown;
    const lines = new PlainLines(now.text);
    const typed: TextChange[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      typed.push(lines.toOriginal({ from, to, insert: inserted.toString() }));
    });
    if (performance.now() - lastTyped > TYPING_PAUSE_MS) gesture = newGesture();
    lastTyped = performance.now();
    change(now, `Type in ${now.name}`, typed, gesture);
  };
}

function createView(parent: HTMLElement, shown: Document): EditorView {
  const handled = (run: () => void): () => boolean => () => (run(), true);
  return new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      xmlLanguage,
      syntaxHighlighting(classHighlighter),
      keymap.of([
        { key: "Mod-z", run: handled(undo), shift: handled(redo) },
        { key: "Mod-y", run: handled(redo) },
        ...defaultKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Source text", tabindex: "0" }),
      EditorView.updateListener.of(recordTyping(shown)),
    ],
  });
}

function rangeOf(
  { line, range }: SourcePlace,
  lines: PlainLines,
  text: Text,
): { from: number; to: number } {
  if (!range) return text.line(clamp(line, 1, text.lines));
  const [from, to] = [range.from, range.to].map((at) => Math.min(lines.toPlain(at), text.length));
  return { from, to };
}

/** A document's text, to read and edit. Its undo is the event's. It fills its parent's height. */
export default function SourcePane({ document, findings, reveal }: SourcePaneProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null!);
  const { id, text } = document;
  const lines = useMemo(() => new PlainLines(text), [text]);

  useLayoutEffect(() => {
    view.current = createView(host.current!, document);
    return () => view.current.destroy();
  }, [id]);

  useLayoutEffect(() => {
    const changes = changesBetween(view.current.state.doc.toString(), lines.text);
    if (changes.length > 0) view.current.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }, [id, lines]);

  useLayoutEffect(() => {
    const { state } = view.current;
    const marks = (findings ?? []).map((finding): Diagnostic => {
      const { from, to } = rangeOf(finding, lines, state.doc);
      const { fix, severity, message } = finding;
      // A fix holds offsets, which are wrong once the text has changed.
      const apply = (): void => {
        if ((workspace.document(id) ?? document).text === text) {
          change(document, fix!.label, fix!.changes);
        }
      };
      const actions = fix ? [{ name: fix.label, apply }] : [];
      return { from, to, message, actions, severity: severity === "note" ? "info" : severity };
    });
    view.current.dispatch(setDiagnostics(state, marks));
  }, [id, findings]);

  useLayoutEffect(() => {
    if (!reveal) return;
    const { from, to } = rangeOf(reveal, lines, view.current.state.doc);
    view.current.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.current.focus();
  }, [id, reveal]);

  return <div ref={host} class="source-pane" />;
}
