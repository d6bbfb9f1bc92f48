/** The error that stands for a formula whose result was never saved in the workbook. */
export const UNCALCULATED = '#CALC!';

export interface SheetRow {
  /** As Excel numbers it. */
  number: number;
  /**
   * Trimmed text, without trailing empty cells. A workbook's date cell is `yyyy-mm-dd`, and its error cell is
   * the error's text, such as `#N/A`.
   */
  cells: string[];
  /** Hidden or filtered out in the workbook. */
  hidden?: true;
  /** Struck through as a whole. Its text is kept. */
  struck?: true;
  /** The columns from which struck text has been dropped. */
  struckColumns?: number[];
  /** One of its cells seems to hold the rows that follow, as after a stray quotation mark. */
  holdsRows?: true;
  /** The file ends part of the way through it. */
  isCutShort?: true;
  /** Only among an import's rows: the number of the same carer's row that has taken in this one's details. */
  mergedInto?: number;
  /** Only in a table: the row repeats the headings or a title, as on each page of a printed report. */
  isRepeat?: true;
}

/** Cells of one row that are merged. */
export interface Span {
  row: number;
  first: number;
  last: number;
}

/** Blank rows are left out. */
export interface Sheet {
  name: string;
  rows: SheetRow[];
  /** The workbook shows no tab for it. */
  hidden?: true;
  hiddenColumns?: number[];
  /** The merged cells near the top, which may name groups of headings. */
  spans?: Span[];
  /** Only for a CSV file: how many cells each of `rows` had in the file, counting empty ones at its end. */
  cellCounts?: number[];
  /** Only for an extracted table: the columns whose every value the API gave as a number. */
  numericColumns?: number[];
  /** The sheet is from a text file that is not Unicode, and nobody has chosen the file's encoding. */
  isEncodingGuessed?: boolean;
  /** Set only for a sheet from a file that was added to the import later. */
  fileName?: string;
}

/** A file as read. It has at least one sheet, and empty sheets are left out. */
export interface Workbook {
  sheets: Sheet[];
  /** Serial numbers count from 1904, not 1900. */
  date1904: boolean;
  /** It was a text file, which could be read in another encoding. */
  isText?: true;
}

/** A sheet below its heading row: all that the rest of Muster sees of a file. */
export interface Table {
  /** One a column. They may repeat or be empty, so a column is known by its index. */
  headings: string[];
  /** A row with more cells than there are headings has probably shifted. */
  rows: SheetRow[];
  hiddenColumns?: number[];
  date1904: boolean;
}
