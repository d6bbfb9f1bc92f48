import { constants } from 'node:buffer';
import type { ParsingOptions, WorkBook } from '@e965/xlsx';
import { unzipSync } from 'fflate';
import { parseOrRefuse } from './from-sheetjs.ts';
import { checkUnpackedSize } from './limits.ts';
import { sheetJs } from './sheetjs.ts';
import { refuseFile } from './unreadable.ts';

/** The files inside an xlsx or ods workbook, by path. */
export type ZipParts = Map<string, Buffer>;

const DECORATION = /^(?:xl\/(?:media|theme|embeddings)|Pictures|Thumbnails)\//;

/** No part is given more room than it declares, so checking the declared sizes first bounds the memory. */
export function unpack(bytes: Uint8Array): ZipParts {
  const sizesBytes: number[] = [];
  parseOrRefuse(() =>
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        sizesBytes.push(Math.max(size, originalSize));
        return false;
      },
    }),
  );
  checkUnpackedSize(sizesBytes.reduce((total, size) => total + size, 0));
  if (sizesBytes.some((size) => size > constants.MAX_STRING_LENGTH)) refuseFile('hugeSheet');

  const parts = parseOrRefuse(() => unzipSync(bytes, { filter: ({ name }) => !DECORATION.test(name) }));
  return new Map(Object.entries(parts).map(([path, part]) => [path.replaceAll('\\', '/'), asBuffer(part)]));
}

export function parseParts(parts: ZipParts, options: ParsingOptions): WorkBook {
  const { CFB, parse_zip } = sheetJs();
  const container = CFB.utils.cfb_new();
  for (const [path, part] of parts) CFB.utils.cfb_add(container, path, part, { unsafe: true });
  return parseOrRefuse(() => parse_zip(container, { ...options }));
}

/** Latin-1 maps bytes to characters one to one, so markup can be edited without decoding the text within it. */
export function editPart(parts: ZipParts, path: string, edit: (xml: string) => string): void {
  const xml = parts.get(path)?.toString('latin1') ?? '';
  const edited = edit(xml);
  if (edited !== xml) parts.set(path, Buffer.from(edited, 'latin1'));
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
