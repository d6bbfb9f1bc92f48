import { type Import, MAX_FILE_BYTES } from '../../core/contract/imports.ts';
import { refuse } from '../../core/contract/result.ts';
import { ask } from '../shell/engine/calls.ts';
import { withPassword } from './workbook-password.tsx';

const MAX_FILE_MB = MAX_FILE_BYTES / 1024 / 1024;

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES) {
    refuse(
      'file',
      `${file.name} is larger than ${MAX_FILE_MB} MB. Split it into smaller files and import each one.`,
    );
  }
  const contents = await file
    .arrayBuffer()
    .catch(() =>
      refuse(
        'file',
        `${file.name} could not be read. If it is open in Excel, close it and try again. If it is a folder, choose the spreadsheet inside it.`,
      ),
    );
  return new Uint8Array(contents);
}

/** Starts an import of a picked file, under the job that it fits. `jobId` is the job that it was dropped on. */
export async function openFile(file: File, options?: { jobId?: string; keep?: boolean }): Promise<Import> {
  const given = { fileName: file.name, bytes: await bytesOf(file), findsJob: true, ...options };
  return withPassword(file.name, (password) => ask('imports.open', { ...given, password }));
}

export async function addFile(id: string, file: File, as: 'rows' | 'columns'): Promise<Import> {
  const given = { id, fileName: file.name, bytes: await bytesOf(file), as };
  return withPassword(file.name, (password) => ask('imports.addFile', { ...given, password }));
}

/** Whether a file has one sheet, which raises no question. */
export function isPlain({ sheets, rowCount, questions, mappingProblems }: Import): boolean {
  return sheets.length === 1 && rowCount > 0 && questions.length + mappingProblems.length === 0;
}

/** With one login and one plain sheet, the File step has nothing to ask. Review still shows who is added or changed. */
export async function pastFileStep(draft: Import): Promise<Import> {
  if (draft.job) return draft;
  const [login, another] = (await ask('connections.list', {})).filter(({ practice }) => !practice);
  if (!login || another) return draft;
  // Muster chose the headings of a failed-rows file, and of a download, which is the one file that it makes no job of.
  const step = draft.hasFailedRows || draft.newJob?.isWanted === false ? 'values' : 'columns';
  // The failed rows of an update must add nobody.
  const operation = draft.operation === 'update' ? 'update' : 'upsert';
  const choices = isPlain(draft) ? ({ operation, step } as const) : {};
  const typing = draft.addedRows > 0 && ({ step: 'review' } as const);
  return ask('imports.choose', { id: draft.id, choices: { connectionId: login.id, ...choices, ...typing } });
}
