import type { WorkBook } from '@e965/xlsx';
import { VALUES_ONLY } from './from-sheetjs.ts';
import { checkRowCount } from './limits.ts';
import { UNCALCULATED } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { editPart, parseParts, type ZipParts } from './zip-parts.ts';

const WORKSHEET_PATH = /^xl\/worksheets\/[^/]+\.xml$/i;

// Any element may carry a namespace prefix.
const NS = '(?:\\w+:)?';
const WORKSHEET_END = new RegExp(`</${NS}worksheet>|<${NS}worksheet\\b[^<>]*/>`);
const FILLED_ROW_END = new RegExp(`</${NS}(?:v|is)></${NS}c></${NS}row>`, 'g');
const HYPERLINK = new RegExp(`<${NS}hyperlink [^<>]*/>`, 'g');
const FORMULA_START = new RegExp(`<${NS}f[ >/]`);
const FORMULA_CELL = new RegExp(
  `<(${NS})c\\b([^<>]*)>\\s*<\\1f\\b[^<>]*(?:/>|>[^<]*</\\1f>)\\s*(<\\1v\\s*/>|<\\1v>([^<]*)</\\1v>)?\\s*</\\1c>`,
  'g',
);

export function readXlsx(parts: ZipParts): WorkBook {
  const awaitsCalculation = /fullCalcOnLoad="(?:1|true)"/.test(String(parts.get('xl/workbook.xml')));
  for (const path of parts.keys()) {
    if (WORKSHEET_PATH.test(path)) editPart(parts, path, (xml) => prepareWorksheet(xml, awaitsCalculation));
  }
  // SheetJS reports hidden rows only along with styles.
  return parseParts(parts, { ...VALUES_ONLY, cellStyles: true });
}

function prepareWorksheet(xml: string, awaitsCalculation: boolean): string {
  // SheetJS would read a sheet that stops short as an empty one.
  if (!WORKSHEET_END.test(xml.slice(-1_000))) refuseFile('damaged');
  checkRowCount(xml.match(FILLED_ROW_END)?.length ?? 0);
  // SheetJS makes a cell for every address that a link covers, and one link can cover the whole sheet.
  const unlinked = xml.includes('hyperlink ') ? xml.replace(HYPERLINK, '') : xml;
  return FORMULA_START.test(unlinked) ? markUncalculated(unlinked, awaitsCalculation) : unlinked;
}

/**
 * Programs that write formulas without working them out store no result, or store 0 and ask Excel to calculate
 * on opening. SheetJS would pass either off as an ordinary blank or zero.
 */
function markUncalculated(xml: string, awaitsCalculation: boolean): string {
  return xml.replace(
    FORMULA_CELL,
    (cell, ns: string, attributes: string, stored?: string, result?: string) => {
      const isEmptyText = stored !== undefined && /\bt="str"/.test(attributes);
      const isCalculated = result ? !(awaitsCalculation && result === '0') : isEmptyText;
      if (isCalculated) return cell;
      return `<${ns}c${attributes.replace(/\st="\w*"/, '')} t="str"><${ns}v>${UNCALCULATED}</${ns}v></${ns}c>`;
    },
  );
}
