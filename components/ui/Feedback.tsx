import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Finding, Severity } from "../../checks/finding.ts";
import type { Task } from "../../editor/jobs.ts";
import { Button } from "./Button.tsx";

type Tone = Severity | "good";

const ICONS: Record<Tone, LucideIcon> = {
  error: CircleAlert,
  warning: TriangleAlert,
  note: Info,
  good: CircleCheck,
};

interface CalloutProps {
  tone?: Tone;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Callout({ tone = "note", actions, children }: CalloutProps): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class="callout" data-tone={tone}>
      <Icon size={16} role="img" aria-label={tone} aria-hidden={false} />
      <div class="callout-text">{children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

interface FindingListProps<F extends Finding> {
  findings: readonly F[];
  onShow?: (finding: F) => void;
  /** Called only for a finding that has a fix. */
  onFix?: (finding: F) => void;
  /** Adds the file and line to each. */
  located?: boolean;
}

const FINDINGS_SHOWN = 200;

export function FindingList<F extends Finding>(
  { findings, onShow, onFix, located }: FindingListProps<F>,
): JSX.Element | null {
  if (findings.length === 0) return null;
  const actionsFor = (finding: F): JSX.Element => (
    <>
      {onShow && <Button small onClick={() => onShow(finding)}>Show</Button>}
      {onFix && finding.fix && (
        <Button small onClick={() => onFix(finding)}>{finding.fix.label}</Button>
      )}
    </>
  );
  return (
    <ul class="findings">
      {findings.slice(0, FINDINGS_SHOWN).map((finding, index) => (
        <li key={index}>
          <Callout tone={finding.severity} actions={actionsFor(finding)}>
            {finding.message} {located && <small>{finding.file}:{finding.line}</small>}
          </Callout>
        </li>
      ))}
      {findings.length > FINDINGS_SHOWN && (
        <li class="muted">and {findings.length - FINDINGS_SHOWN} more</li>
      )}
    </ul>
  );
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, children }: EmptyStateProps): JSX.Element {
  return (
    <div class="empty-state">
      {Icon && <Icon size={28} aria-hidden />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface ProgressProps {
  label: string;
  /** From 0 to 1, or left out while unknown. */
  fraction?: number;
  onCancel?: () => void;
}

export function Progress({ label, fraction, onCancel }: ProgressProps): JSX.Element {
  return (
    <div class="progress">
      <span>{label}</span>
      {fraction === undefined
        ? <progress key="unknown" aria-label={label} />
        : <progress aria-label={label} value={fraction} max={1} />}
      {onCancel && <Button small onClick={onCancel}>Cancel</Button>}
    </div>
  );
}

/** A task's progress while it runs, or why it failed. */
export function TaskStatus({ task, label }: { task: Task; label: string }): JSX.Element {
  const [progress, error] = [task.progress.value, task.error.value];
  return (
    <>
      {progress && (
        <Progress
          label={progress.stage ?? label}
          fraction={progress.fraction}
          onCancel={task.cancel}
        />
      )}
      {error && <Callout tone="error">{error}</Callout>}
    </>
  );
}
