/** Offsets count UTF-16 units of the scanned text, and every `end` is exclusive. */
export interface XmlAttribute {
  name: string;
  /** With the five named entities decoded, and white space as written. */
  value: string;
  start: number;
  /** Just inside the quotes. */
  valueStart: number;
  valueEnd: number;
}

export interface XmlElement {
  name: string;
  /** In file order, repeats included. */
  attributes: XmlAttribute[];
  children: XmlElement[];
  start: number;
  /** After the `>` of the opening tag. */
  tagEnd: number;
  selfClosed: boolean;
  /** The `<` of the tag that really closes it, whatever that is called; null if there is none. */
  closeStart: number | null;
  end: number;
}

/** Syntax that the game accepts without a word, but does not read as its author meant. */
export interface XmlQuirk {
  kind:
    | "unclosed-element"
    | "wrong-closing-tag"
    | "stray-closing-tag"
    | "second-root"
    | "comment-ends-early"
    | "comment-runs-on"
    | "unquoted-attribute"
    | "cut-short"
    | "nul";
  start: number;
  end: number;
  element?: XmlElement;
}

export interface XmlDocument {
  root: XmlElement | null;
  quirks: XmlQuirk[];
}

/** The copy of an attribute that the game uses, which is the last. */
export function findAttribute(element: XmlElement, name: string): XmlAttribute | undefined {
  return element.attributes.findLast((attribute) => attribute.name === name);
}

export function attributeText(element: XmlElement, name: string): string | undefined {
  return findAttribute(element, name)?.value;
}

/** The child that the game uses where it expects one, which is the first. */
export function firstChild(element: XmlElement, name: string): XmlElement | undefined {
  return element.children.find((child) => child.name === name);
}

export function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}

/** The element and everything inside it, in file order. */
export function* descendants(element: XmlElement): Generator<XmlElement> {
  const pending = [element];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (let index = next.children.length - 1; index >= 0; index--) {
      pending.push(next.children[index]);
    }
  }
}
