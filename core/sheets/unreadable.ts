import { refuse } from '../contract/result.ts';

const MESSAGES = {
  empty: 'This file is empty. Check that it was saved with the carers in it, then choose it again.',
  password:
    'This workbook is protected by a password. Open it in Excel, remove the password ' +
    '(File > Info > Protect Workbook > Encrypt with Password), save a copy and choose that.',
  damaged:
    'This workbook is damaged or incomplete, perhaps because it did not finish downloading. ' +
    'Download or save it again, then choose the new copy.',
  pdf: 'This file is a PDF, not a spreadsheet. Ask for the same list as an Excel or CSV file.',
  markup:
    'This file is a web page or XML document, even if its name ends in .xls. ' +
    'Open it in Excel, save it as an Excel Workbook (.xlsx) and choose that.',
  archive:
    'This file is a zip folder or another kind of document, not a spreadsheet. ' +
    'If there is a spreadsheet inside it, take that out and choose it.',
  hugeSheet:
    'A sheet in this workbook is too large to open. Save it from Excel as a CSV file and choose that.',
  unknown: 'This file is not a spreadsheet that Muster can read. Choose an Excel, CSV or OpenDocument file.',
};

export function refuseFile(reason: keyof typeof MESSAGES): never {
  refuse('file', MESSAGES[reason]);
}
