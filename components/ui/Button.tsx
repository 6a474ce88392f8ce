import type { LucideIcon } from "lucide-preact";
import type { ComponentProps, JSX } from "preact";
import { useRef } from "preact/hooks";
import { notifyError } from "../workspace.ts";

interface ButtonProps extends Omit<ComponentProps<"button">, "class"> {
  icon?: LucideIcon;
  variant?: "primary" | "quiet" | "danger";
  small?: boolean;
  /** Each click of a quick series counts. Otherwise a double click is one. */
  repeats?: boolean;
  class?: string;
}

/** Give it `aria-pressed` to make it a tool that stays selected. */
export function Button(
  { icon: Icon, variant, small, repeats, class: extra = "", onClick, children, ...rest }:
    ButtonProps,
): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${extra}`}
      data-variant={variant}
      data-small={small || undefined}
      onClick={(event) => (repeats || event.detail < 2) && onClick?.(event)}
      {...rest}
    >
      {Icon && <Icon size={small ? 14 : 16} aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton(
  { label, class: extra = "", ...rest }: ButtonProps & { icon: LucideIcon; label: string },
): JSX.Element {
  return (
    <Button
      variant="quiet"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={label}
      repeats
      {...rest}
    />
  );
}

interface FileButtonProps extends ButtonProps {
  accept?: string;
  multiple?: boolean;
  /** Picks a whole folder. */
  folder?: boolean;
  /** What it throws is shown to the user. */
  onFiles: (files: File[]) => unknown;
}

export function FileButton(
  { accept, multiple, folder, onFiles, ...rest }: FileButtonProps,
): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = (): void => {
    const files = [...input.current!.files ?? []];
    input.current!.value = "";
    if (files.length > 0) Promise.resolve(files).then(onFiles).catch(notifyError);
  };
  const pick = (): void => {
    input.current!.webkitdirectory = folder ?? false;
    input.current!.click();
  };
  return (
    <>
      <Button {...rest} onClick={pick} />
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        onChange={onChange}
      />
    </>
  );
}
