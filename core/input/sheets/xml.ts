import { type Handler, Parser } from 'htmlparser2';
import { refuseFile } from './unreadable.ts';

const CHUNK_BYTES = 256 * 1024;
const MAX_DEPTH = 200;

export type Attributes = Record<string, string | undefined>;

/** Elements come without their namespace prefix, which each program chooses for itself. */
export interface XmlHandlers {
  /** These elements are passed over, along with everything inside them. */
  skipped?: string[];
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  /** `text` is all the text since the last opening tag, such as the 7 of `<v>7</v>`. */
  close?(name: string, attributes: Attributes, text: string): void;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** An attribute, under whatever prefix. */
export function attribute(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (localName(key) === name) return attributes[key];
  return undefined;
}

export function isTrue(text: string | undefined): boolean {
  return text === '1' || text === 'true';
}

/** Streams through a document, so that no tree of it is ever held. An incomplete document is refused. */
export function walkXml(
  xml: Uint8Array | string,
  { skipped = [], open, text, close }: XmlHandlers,
  onProgress?: (fraction: number) => void,
): void {
  const openElements: Attributes[] = [];
  let skippedDepth = 0;
  let lastText = '';
  const handlers: Partial<Handler> = {
    onopentag(fullName, attributes) {
      if (openElements.push(attributes) > MAX_DEPTH) refuseFile('damaged');
      const name = localName(fullName);
      lastText = '';
      if (skippedDepth > 0 || skipped.includes(name)) skippedDepth++;
      else open?.(name, attributes);
    },
    ontext(piece) {
      if (skippedDepth > 0) return;
      lastText += piece;
      text?.(piece);
    },
    onclosetag(fullName) {
      const attributes = openElements.pop() ?? {};
      if (skippedDepth > 0) skippedDepth--;
      else close?.(localName(fullName), attributes, lastText);
    },
  };
  const parser = new Parser(handlers, { xmlMode: true });
  const decoder = new TextDecoder();
  for (let start = 0; start < xml.length; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    if (typeof xml === 'string') parser.write(xml.slice(start, end));
    else parser.write(decoder.decode(xml.subarray(start, end), { stream: true }));
    onProgress?.(start / xml.length);
  }
  if (openElements.length > 0) refuseFile('damaged');
}
