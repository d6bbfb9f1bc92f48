import { isAscii } from 'node:buffer';
import { parse } from 'node:path';
import type { Import } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import { decodeText } from '../../input/sheets/decode-text.ts';
import { checkLimit } from '../../input/sheets/limits.ts';
import { readWorkbook } from '../../input/sheets/read-workbook.ts';
import type { Workbook } from '../../input/sheets/table.ts';
import { unusedName } from '../../input/sheets/write-workbook.ts';
import { asBuffer } from '../../input/sheets/zip.ts';
import { chooseSheet } from '../../input/tables/find-table.ts';
import { sheetNamed } from '../../input/tables/tabs.ts';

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
/** Excel starts every “CSV UTF-8” file with this, even one that has no accents. */
const UTF8_MARK = Buffer.from('\ufeff');

/** The sheets of an import's files, as one workbook. */
export interface DraftFiles extends Workbook {
  /** The text files that another encoding would read differently. The first file has no name. */
  texts: { fileName?: string; bytes: Uint8Array }[];
}

export type AddedFile = { fileName: string; as: 'rows' | 'columns'; sheet?: string };

export function filesOf(workbook: Workbook, bytes: Uint8Array, fileName?: string): DraftFiles {
  const isMarked = UTF8_MARK.equals(bytes.subarray(0, UTF8_MARK.length));
  const isPlain = isAscii(bytes.subarray(isMarked ? UTF8_MARK.length : 0));
  return { ...workbook, texts: workbook.isText && !isPlain ? [{ fileName, bytes }] : [] };
}

/** Whether some file's bytes do not say which encoding they are in, so that it was guessed. */
export function isEncodingGuessed({ sheets }: Workbook): boolean {
  return sheets.some((sheet) => sheet.isEncodingGuessed);
}

export function encodingPreviews({ texts }: DraftFiles): Import['encodings'] {
  const words = new Set<string>();
  for (const { bytes } of texts.filter((text) => !text.bytes.includes(0))) {
    const raw = asBuffer(bytes)
      .toString('latin1')
      .replace(/^\xef\xbb\xbf/, '');
    for (const [end, start] of raw.matchAll(/[\x80-\xff](?<=([A-Za-z]{0,20}).)[A-Za-z\x80-\xff]{0,20}/g))
      if (words.add(start + end).size >= NAMES_SHOWN) break;
  }
  return Object.entries(words.size > 0 ? ENCODINGS : {}).map(([encoding, label]) => ({
    encoding,
    label,
    names: [...words].map((word) => decodeText(Buffer.from(word, 'latin1'), encoding).text),
  }));
}

/** Adds another file's sheets, and says which of them to use. A file of one sheet lends that sheet its name. */
export function withFile(own: DraftFiles, bytes: Uint8Array, added: AddedFile, encoding: string | null) {
  const fileNames = own.sheets.flatMap((sheet) => sheet.fileName ?? []);
  const fileName = unusedName(added.fileName, fileNames);
  const other = filesOf(readWorkbook(bytes, undefined, encoding), bytes, fileName);
  if (!own.isText && !other.isText && other.date1904 !== own.date1904)
    refuse(
      'file',
      'These two workbooks store dates in different ways. Save one of them as CSV, then choose the CSV file.',
    );

  const hasOneSheet = other.sheets.length === 1;
  const sheets = [...own.sheets];
  for (const sheet of other.sheets) {
    const taken = sheets.map(({ name }) => name);
    sheets.push({
      ...sheet,
      fileName,
      name: unusedName(hasOneSheet ? parse(added.fileName).name : sheet.name, taken),
    });
  }
  checkLimit(
    'cells',
    sheets.flatMap(({ rows }) => rows).reduce((total, { cells }) => total + cells.length, 0),
  );

  const renamed = { ...other, sheets: sheets.slice(own.sheets.length) };
  const chosen =
    added.sheet === undefined || hasOneSheet
      ? chooseSheet(renamed, scoreHeadings)
      : sheetNamed(renamed, added.sheet);
  const files = {
    ...own,
    sheets,
    date1904: own.date1904 || other.date1904,
    texts: [...own.texts, ...other.texts],
  };
  return { files, sheet: chosen.name };
}

export function readAs(files: DraftFiles, encoding: string | null): DraftFiles {
  const sheetsIn = (bytes: Uint8Array) => readWorkbook(bytes, undefined, encoding).sheets;
  const reread = new Map(files.texts.map(({ fileName, bytes }) => [fileName, sheetsIn(bytes)]));
  const sheets = files.sheets.map((sheet) => ({
    ...sheet,
    ...reread.get(sheet.fileName)?.shift(),
    name: sheet.name,
  }));
  return { ...files, sheets };
}
