import { namesField } from '../mapping/heading-meanings.ts';
import { decodeText } from './decode-text.ts';
import { checkLimit } from './limits.ts';
import { COMPOUND_FILE } from './protected-workbook.ts';
import { readCsv } from './read-csv.ts';
import { readHtml } from './read-html.ts';
import { readOds } from './read-ods.ts';
import { readXls } from './read-xls.ts';
import { readXlsx } from './read-xlsx.ts';
import { readXmlSpreadsheet } from './read-xml-spreadsheet.ts';
import type { Sheet, Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { writtenListAsTable } from './written-list.ts';
import { asBuffer, Zip } from './zip.ts';

type OnProgress = (fraction: number) => void;

const ZIP = 'PK\x03\x04';
/** The last three are Excel 2, 3 and 4. */
const BINARY = [COMPOUND_FILE, '\x09\x00\x04\x00', '\x09\x02\x06\x00', '\x09\x04\x06\x00'];
const WEB_ARCHIVE = /^bplist00|^MIME-Version: 1/m;
const XML_SPREADSHEET = /<(?:\w+:)?Workbook\b/;
const MARKUP =
  /^\s*<(?:\?xml|!doctype|html|head|meta|body|style|table|div|h\d|p|center|font|link|title|br|form|span|img|script|b)\b|^\s*<!--/i;
/** DOS ended a text file with Ctrl-Z, and some payroll programs still do. */
const END_OF_FILE = 0x1a;

/** Reads any kind of spreadsheet. Its content says which, since names often mislead. `encoding` is for text files. */
export function readWorkbook(
  bytes: Uint8Array,
  onProgress: OnProgress = () => {},
  encoding?: string | null,
): Workbook {
  checkLimit('fileBytes', bytes.length);
  if (bytes.length === 0) refuseFile('empty');
  const workbook = readByContent(asBuffer(bytes), onProgress, encoding);
  const sheets = workbook.sheets.filter((sheet) => sheet.rows.length > 0).map(splitIfUnsplit);
  if (sheets.length === 0) refuseFile('empty');
  onProgress(1);
  return { ...workbook, sheets };
}

/** Excel opens a file with semicolons or tabs as one column, split only at stray commas, and may then save it so. */
function splitIfUnsplit(sheet: Sheet): Sheet {
  const [heading = '', another] = sheet.rows[0]?.cells ?? [];
  if (another !== undefined || heading.split(/[,;\t|]/).filter(namesField).length < 2) return sheet;
  const split = readCsv(`${sheet.rows.map(({ cells }) => cells.join(',')).join('\n')}\n`, () => {});
  if (split.rows.length !== sheet.rows.length) return sheet;
  const rows = sheet.rows.map((row, index) => ({ ...row, cells: split.rows[index]?.cells ?? [] }));
  return { ...sheet, rows, cellCounts: split.cellCounts };
}

function readByContent(bytes: Buffer, onProgress: OnProgress, encoding?: string | null): Workbook {
  const opening = bytes.toString('latin1', 0, 500);
  if (opening.startsWith('%PDF-')) refuseFile('pdf');
  if (WEB_ARCHIVE.test(opening)) refuseFile('webArchive');
  if (opening.startsWith(ZIP)) return readZipped(bytes, onProgress);
  if (BINARY.some((signature) => opening.startsWith(signature))) {
    checkLimit('binaryBytes', bytes.length);
    return readXls(bytes);
  }

  const content = bytes.at(-1) === END_OF_FILE ? bytes.subarray(0, -1) : bytes;
  const { text, isGuessed } = decodeText(content, encoding);
  const workbook = readText(text, onProgress);
  for (const sheet of workbook.sheets) sheet.isEncodingGuessed = isGuessed;
  return { ...workbook, isText: true };
}

function readText(text: string, onProgress: OnProgress): Workbook {
  const start = text.slice(0, 4000);
  const isMarkup = MARKUP.test(start) || XML_SPREADSHEET.test(start.trimStart().slice(0, 20));
  if (!isMarkup) return { sheets: [readCsv(writtenListAsTable(text) ?? text, onProgress)], date1904: false };
  return XML_SPREADSHEET.test(start) ? readXmlSpreadsheet(text, onProgress) : readHtml(text);
}

function readZipped(bytes: Buffer, onProgress: OnProgress): Workbook {
  const zip = new Zip(bytes);
  if (zip.part('mimetype')?.includes('opendocument.spreadsheet')) return readOds(zip, onProgress);
  if (zip.has(/\.iwa$|(^|\/)index\.zip$/)) refuseFile('numbers');
  if (!zip.has(/^xl\//)) refuseFile('archive');
  if (!zip.has(/^xl\/workbook\.bin$/)) return readXlsx(zip, onProgress);
  checkLimit('binaryBytes', zip.sizeBytes);
  return readXls(bytes);
}
