import { isAscii } from 'node:buffer';
import { parse } from 'node:path';
import type { Import } from '../../contract/imports.ts';
import { refuse, unwrap } from '../../contract/result.ts';
import { decodeText } from '../../input/sheets/decode-text.ts';
import { checkCellCount } from '../../input/sheets/limits.ts';
import { readWorkbook } from '../../input/sheets/read-workbook.ts';
import type { Sheet, Workbook } from '../../input/sheets/table.ts';
import { asBuffer } from '../../input/sheets/zip.ts';

const ENCODINGS = {
  'utf-8': 'Unicode (UTF-8)',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1254': 'Turkish',
  'windows-1251': 'Cyrillic',
  macintosh: 'Older Mac',
  cp850: 'DOS',
};
const NAMES_SHOWN = 3;

/** A text file that another encoding would read differently. The first file has no name. */
export interface TextFile {
  fileName?: string;
  bytes: Uint8Array;
}

/** The sheets of an import's files, as one workbook. */
export class DraftFiles {
  readonly workbook: Workbook;
  readonly texts: TextFile[];
  #previews: Import['encodings'] | undefined;

  constructor(workbook: Workbook, texts: TextFile[]) {
    this.workbook = workbook;
    this.texts = texts;
  }

  static of(workbook: Workbook, bytes: Uint8Array | null, fileName?: string): DraftFiles {
    return new DraftFiles(workbook, bytes && workbook.isText && !isAscii(bytes) ? [{ fileName, bytes }] : []);
  }

  /** Its bytes do not say which encoding they are in, so that was guessed. */
  get isGuessed(): boolean {
    return this.workbook.sheets.some(({ isEncodingGuessed }) => isEncodingGuessed);
  }

  get previews(): Import['encodings'] {
    if (this.#previews) return this.#previews;
    const words = new Set<string>();
    for (const { bytes } of this.texts.filter((text) => !text.bytes.includes(0))) {
      const raw = asBuffer(bytes)
        .toString('latin1')
        .replace(/^\xef\xbb\xbf/, '');
      for (const [end, start] of raw.matchAll(/[\x80-\xff](?<=([A-Za-z]{0,20}).)[A-Za-z\x80-\xff]{0,20}/g))
        if (words.add(start + end).size >= NAMES_SHOWN) break;
    }
    this.#previews = Object.entries(words.size > 0 ? ENCODINGS : {}).map(([encoding, label]) => ({
      encoding,
      label,
      names: [...words].map((word) => decodeText(Buffer.from(word, 'latin1'), { chosen: encoding }).text),
    }));
    return this.#previews;
  }

  /** With another file's sheets after its own. A file of one sheet lends it its name. */
  with(givenName: string, bytes: Uint8Array, encoding: string | null): DraftFiles {
    const { sheets, date1904, isText } = this.workbook;
    const fileName = unused(
      givenName,
      sheets.flatMap((sheet) => sheet.fileName ?? []),
    );
    const other = DraftFiles.of(
      unwrap(readWorkbook(bytes, undefined, { chosen: encoding })),
      bytes,
      fileName,
    );
    if (!isText && !other.workbook.isText && other.workbook.date1904 !== date1904)
      refuse(
        'file',
        'These workbooks count their dates from different years. Save one of them as CSV, and use that.',
      );
    const all = [...sheets];
    for (const sheet of other.workbook.sheets) {
      const wanted = other.workbook.sheets.length === 1 ? parse(givenName).name : sheet.name;
      all.push({
        ...sheet,
        fileName,
        name: unused(
          wanted,
          all.map(({ name }) => name),
        ),
      });
    }
    checkCellCount(
      all.reduce((total, { rows }) => rows.reduce((sum, { cells }) => sum + cells.length, total), 0),
    );
    const workbook = { ...this.workbook, date1904: date1904 || other.workbook.date1904, sheets: all };
    return new DraftFiles(workbook, [...this.texts, ...other.texts]);
  }

  readAs(encoding: string | null): DraftFiles {
    const reread = new Map(
      this.texts.map(({ fileName, bytes }) => [
        fileName,
        unwrap(readWorkbook(bytes, undefined, { chosen: encoding })).sheets,
      ]),
    );
    const sheets = this.workbook.sheets.map(
      (sheet): Sheet => ({ ...sheet, ...reread.get(sheet.fileName)?.shift(), name: sheet.name }),
    );
    return new DraftFiles({ ...this.workbook, sheets }, this.texts);
  }
}

function unused(wanted: string, taken: string[]): string {
  const isTaken = (name: string) => taken.some((one) => one.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
  return name;
}
