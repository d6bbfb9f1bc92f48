import { Parser } from 'htmlparser2';
import { refuseFile } from './unreadable.ts';

const CHUNK_BYTES = 256 * 1024;
const MAX_DEPTH = 200;

export type Attributes = Record<string, string | undefined>;

/** Elements come without their namespace prefix, which each program chooses for itself. */
export interface XmlHandlers {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

function localName(name: string): string {
  const colon = name.indexOf(':');
  return colon < 0 ? name : name.slice(colon + 1);
}

/** An attribute, under whatever prefix. */
export function attribute(attributes: Attributes, name: string): string | undefined {
  for (const key in attributes) if (localName(key) === name) return attributes[key];
  return undefined;
}

export function isTrue(text: string | undefined): boolean {
  return text === '1' || text === 'true';
}

/** Streams through a document, so that no tree of it is ever held. One that stops short is refused. */
export function walkXml(
  xml: Uint8Array | string,
  { open, text, close }: XmlHandlers,
  onProgress?: (fraction: number) => void,
): void {
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_DEPTH) refuseFile('damaged');
        open?.(localName(name), attributes);
      },
      ontext: text,
      onclosetag(name) {
        depth--;
        close?.(localName(name));
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let start = 0; start < xml.length; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    parser.write(
      typeof xml === 'string'
        ? xml.slice(start, end)
        : decoder.decode(xml.subarray(start, end), { stream: true }),
    );
    onProgress?.(start / xml.length);
  }
  if (depth > 0) refuseFile('damaged');
}
