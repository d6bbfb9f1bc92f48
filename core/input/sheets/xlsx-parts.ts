import { posix } from 'node:path';
import { Allowance } from './limits.ts';
import { RichText } from './sheet-builder.ts';
import { refuseFile } from './unreadable.ts';
import { builtInFormat } from './workbook-cell.ts';
import { type Attributes, attribute, isTrue, walkXml } from './xml.ts';
import type { Zip } from './zip.ts';

interface CellStyle {
  format: string;
  isStruck: boolean;
}

/** One run of a cell's text. Null leaves it to the cell's own font whether it is struck through. */
type Run = { text: string; isStruck: boolean | null };
export type StoredText = string | Run[];

/** All that the cells of an xlsx workbook refer to. */
export interface XlsxParts {
  tabs: { name: string; path: string; isHidden: boolean }[];
  date1904: boolean;
  /** It asks Excel to work its formulas out on opening. */
  awaitsCalculation: boolean;
  styles: CellStyle[];
  strings: StoredText[];
}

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

export function richText(runs: Run[], isCellStruck: boolean): RichText {
  const rich = new RichText();
  for (const { text, isStruck } of runs) rich.add(text, isStruck ?? isCellStruck);
  return rich;
}

/** Gathers one shared or inline string: plain text, styled runs, or both. */
export class StringReader {
  #runs: Run[] = [];
  #isStruck: boolean | null = null;
  #current: Run | null = null;
  /** A guide to pronunciation, which is no part of the text. */
  #isPhonetic = false;

  open(name: string, attributes: Attributes): void {
    if (name === 't' && !this.#isPhonetic) this.#current = { text: '', isStruck: this.#isStruck };
    else if (name === 'rPr') this.#isStruck = false;
    else if (name === 'rPh') this.#isPhonetic = true;
    else if (isStrike(name, attributes)) this.#isStruck = true;
  }

  text(text: string): void {
    if (this.#current) this.#current.text += text;
  }

  close(name: string): void {
    if (name === 'r') this.#isStruck = null;
    else if (name === 'rPh') this.#isPhonetic = false;
    else if (name === 't' && this.#current) {
      this.#current.text = unescaped(this.#current.text);
      this.#runs.push(this.#current);
      this.#current = null;
    }
  }

  take(): StoredText {
    const runs = this.#runs;
    this.#runs = [];
    if (runs.some(({ isStruck }) => isStruck !== null)) return runs;
    return runs.length === 1 ? (runs[0]?.text ?? '') : runs.map(({ text }) => text).join('');
  }
}

export function readXlsxParts(zip: Zip): XlsxParts {
  const bookPath =
    relationsOf(zip, '').find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const relations = relationsOf(zip, bookPath);
  const partOf = (kind: string) =>
    zip.part(relations.find(({ type }) => type === kind)?.path ?? `xl/${kind}.xml`) ?? '';
  const book = { tabs: [] as XlsxParts['tabs'], date1904: false, awaitsCalculation: false };
  walkXml(zip.part(bookPath) ?? refuseFile('damaged'), {
    open(name, attributes) {
      if (name === 'workbookPr') book.date1904 ||= isTrue(attributes.date1904);
      if (name === 'calcPr') book.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const { path, type } =
        relations.find(({ id }) => id === attribute(attributes, 'id')) ?? refuseFile('damaged');
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      if (type === 'worksheet') book.tabs.push({ name: unescaped(attributes.name ?? ''), path, isHidden });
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

function readStyles(xml: Uint8Array | string): CellStyle[] {
  const formats = new Map<string | undefined, string | undefined>();
  const struckFonts: boolean[] = [];
  const styles: CellStyle[] = [];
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
  const allowance = new Allowance();
  walkXml(xml, {
    open: (name, attributes) => reader.open(name, attributes),
    text(text) {
      allowance.takeCells(0, text.length);
      reader.text(text);
    },
    close(name) {
      if (name !== 'si') return reader.close(name);
      allowance.takeCells(1, 0);
      strings.push(reader.take());
    },
  });
  return strings;
}
