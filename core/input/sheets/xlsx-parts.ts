import { posix } from 'node:path';
import { SizeCounter } from './limits.ts';
import { refuseFile } from './unreadable.ts';
import { builtInFormat } from './workbook-cell.ts';
import { type Attributes, attribute, isTrue, walkXml } from './xml.ts';
import type { Zip } from './zip.ts';

/** One run of a cell's text. Null leaves it to the cell's own font whether it is struck through. */
type Run = { text: string; isStruck: boolean | null };
export type StoredText = string | Run[];

/** A guide to pronunciation, which is no part of a cell's text. */
export const PHONETIC_GUIDE = 'rPh';

function isStrike(name: string, { val }: Attributes): boolean {
  return name === 'strike' && (val === undefined || isTrue(val));
}

/** In XML a line ends in one character, and Excel writes any that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  if (!/\r|_x/.test(text)) return text;
  return text
    .replaceAll('\r\n', '\n')
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function textOfRuns(runs: Run[]): string {
  return runs.map(({ text }) => text).join('');
}

/** Gathers one shared or inline string from its elements as they close: plain text, styled runs, or both. */
export class StringReader {
  #runs: Run[] = [];
  #isStruck: boolean | null = null;

  close(name: string, attributes: Attributes, text: string): void {
    if (name === 't') this.#runs.push({ text: unescaped(text), isStruck: this.#isStruck });
    else if (isStrike(name, attributes)) this.#isStruck = true;
    else if (name === 'rPr') this.#isStruck ??= false;
    else if (name === 'r') this.#isStruck = null;
  }

  take(): StoredText {
    const runs = this.#runs;
    this.#runs = [];
    if (runs.some(({ isStruck }) => isStruck !== null)) return runs;
    return runs.length === 1 ? (runs[0]?.text ?? '') : textOfRuns(runs);
  }
}

export type XlsxParts = ReturnType<typeof readXlsxParts>;

/** The tabs of an xlsx workbook, and the settings, styles and shared strings that their cells refer to. */
export function readXlsxParts(zip: Zip) {
  const bookPath =
    relationsOf(zip, '').find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const relations = relationsOf(zip, bookPath);
  const partOf = (kind: string) =>
    zip.part(relations.find(({ type }) => type === kind)?.path ?? `xl/${kind}.xml`) ?? '';
  const tabs: { name: string; path: string; isHidden: boolean }[] = [];
  const book = { tabs, date1904: false, awaitsCalculation: false };
  walkXml(zip.part(bookPath) ?? refuseFile('damaged'), {
    open(name, attributes) {
      if (name === 'workbookPr') book.date1904 ||= isTrue(attributes.date1904);
      // With this setting, the workbook asks Excel to work its formulas out on opening.
      if (name === 'calcPr') book.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const { path, type } =
        relations.find(({ id }) => id === attribute(attributes, 'id')) ?? refuseFile('damaged');
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      if (type === 'worksheet') tabs.push({ name: unescaped(attributes.name ?? ''), path, isHidden });
    },
  });
  return { ...book, styles: readStyles(partOf('styles')), strings: readStrings(partOf('sharedStrings')) };
}

/** The parts that one part refers to. */
function relationsOf(zip: Zip, path: string): { id?: string; type: string; path: string }[] {
  const folder = posix.dirname(path);
  const relations: ReturnType<typeof relationsOf> = [];
  walkXml(zip.part(posix.join(folder, '_rels', `${posix.basename(path)}.rels`)) ?? '', {
    open(name, { Id: id, Type = '', Target = '' }) {
      const target = posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1);
      if (name === 'Relationship') relations.push({ id, type: posix.basename(Type), path: target });
    },
  });
  return relations;
}

function readStyles(xml: Uint8Array | string) {
  const formats = new Map<string | undefined, string | undefined>();
  const struckFonts: boolean[] = [];
  const styles: { format: string; isStruck: boolean }[] = [];
  // Conditional and named styles have fonts and formats too, under the same names.
  let section = '';
  walkXml(xml, {
    open(name, attributes) {
      const { numFmtId = '0', formatCode, fontId = '0' } = attributes;
      if (['numFmts', 'fonts', 'cellXfs'].includes(name)) section = name;
      else if (section === 'numFmts') formats.set(numFmtId, formatCode);
      else if (section === 'fonts' && name === 'font') struckFonts.push(false);
      else if (section === 'fonts' && isStrike(name, attributes)) struckFonts[struckFonts.length - 1] = true;
      else if (section === 'cellXfs' && name === 'xf') {
        const format = formats.get(numFmtId) ?? builtInFormat(Number(numFmtId));
        styles.push({ format, isStruck: struckFonts[Number(fontId)] === true });
      }
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return styles;
}

function readStrings(xml: Uint8Array | string): StoredText[] {
  const strings: StoredText[] = [];
  const reader = new StringReader();
  const counter = new SizeCounter();
  walkXml(xml, {
    skipped: [PHONETIC_GUIDE],
    text: (text) => counter.addCells(0, text.length),
    close(name, attributes, text) {
      if (name !== 'si') return reader.close(name, attributes, text);
      counter.addCells(1, 0);
      strings.push(reader.take());
    },
  });
  return strings;
}
