import { refuse } from '../../contract/result.ts';

const MESSAGES = {
  empty: 'This file is empty. Check that it was saved with the carers in it, then choose it again.',
  password:
    'This workbook has a kind of password that Muster cannot open. Open it in Excel or LibreOffice, ' +
    'save it as an Excel Workbook (.xlsx), with or without a password, then choose the new copy.',
  damaged:
    'This workbook is damaged or incomplete, perhaps because it did not finish downloading. ' +
    'Download or save it again, then choose the new copy.',
  pdf: 'This file is a PDF, not a spreadsheet. Ask for the same list as an Excel or CSV file.',
  markup:
    'This file is a web page or XML document with no table in it, even if its name ends in .xls. ' +
    'Open it in Excel, save it as an Excel Workbook (.xlsx), then choose the new copy.',
  webArchive:
    'This file is a web archive, even if its name ends in .xls. ' +
    'Open it in Excel, save it as an Excel Workbook (.xlsx), then choose the new copy.',
  numbers:
    'This is an Apple Numbers file. In Numbers, choose File > Export To > Excel, and choose that copy.',
  archive:
    'This file is a zip folder or another kind of document, not a spreadsheet. ' +
    'If there is a spreadsheet inside it, copy the spreadsheet out and choose the copy.',
  unknown: 'This file is not a spreadsheet that Muster can read. Choose an Excel, CSV or OpenDocument file.',
};

export function refuseFile(reason: keyof typeof MESSAGES): never {
  refuse('file', MESSAGES[reason]);
}

/** Runs a library over the file's bytes. Whatever it throws is the file's fault, and only the text says how. */
export function parseOrRefuse<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const reason = String(error);
    if (/password|encrypt/i.test(reason)) refuseFile('password');
    return refuseFile(/Cannot find Workbook stream/.test(reason) ? 'unknown' : 'damaged');
  }
}
