import { FIELDS, type ListEntry } from '../../core/contract/fields.ts';
import { LEFT_BECAUSE, type UndoRow } from '../../core/contract/history.ts';
import { refuse } from '../../core/contract/result.ts';
import { noCounts } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { unlockRun } from '../environment-secrets.ts';
import { followRun } from '../follow-run.ts';
import { describeChange, maskedChange } from '../print-plan.ts';
import { print, say } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

interface UndoOptions {
  dryRun?: boolean;
  showSensitive?: boolean;
  archiveCreated?: string;
}

export async function undo(
  engine: CommandEngine,
  id: string,
  { dryRun, showSensitive, archiveCreated }: UndoOptions,
): Promise<void> {
  const run = await engine.ask('runs.get', { id });
  if (run.undoing?.state === 'undone')
    say('This run has already been undone, so Muster only checks its carers again.');
  const connectionId = await unlockRun(engine, run);
  const preview = await engine.askInTurn('runs.previewUndo', { id, connectionId });
  const { carers, created } = preview.counts;
  const archiveStatusId =
    archiveCreated === undefined ? undefined : statusNamed(archiveCreated, preview.archivedStatuses);
  const left = preview.rows.flatMap(({ row, externalId, left }) =>
    left.map((one) => ({ row, externalId, ...one })),
  );

  if (created > 0 && archiveStatusId === undefined) {
    say(
      `The run also created ${counted(created, 'carer')}, whom OneTouch cannot delete. To archive them, add --archive-created STATUS.`,
    );
  }
  for (const note of preview.notes ?? []) say(note);
  if (created > 0 && archiveStatusId !== undefined)
    say(`To archive: ${preview.added.join(', ')}${created > preview.added.length ? ' and others' : ''}.`);
  if (dryRun) {
    const updated = carers + (archiveStatusId === undefined ? 0 : created);
    const unchanged = preview.rows.filter(({ restores }) => restores.length === 0).length;
    const counts = { ...noCounts(), updated, unchanged };
    const summary = `Nothing was sent. The undo would change ${counted(updated, 'carer')}.`;
    const rows = preview.rows.map((row) => ({
      ...row,
      restores: row.restores.map((change) => maskedChange(change, showSensitive)),
    }));
    return print({ run: null, status: 'finished', dryRun, counts, rows, left }, [
      ...preview.rows.flatMap(describeRow),
      summary,
    ]);
  }
  for (const line of preview.rows.flatMap(describeRow)) say(line);
  await followRun(engine, () => engine.askInTurn('runs.undo', { id, connectionId, archiveStatusId }), {
    left,
  });
}

function describeRow({ name, externalId, restores, left }: UndoRow): string[] {
  const leftLines = left.map(
    ({ field, reason }) => `  ${FIELDS[field].label} is left alone: ${LEFT_BECAUSE[reason]}.`,
  );
  return [`${name} (${externalId}):`, ...restores.map(describeChange), ...leftLines];
}

function statusNamed(wanted: string, statuses: ListEntry[]): number {
  const status = statuses.find(
    ({ id, name }) => name.toLowerCase() === wanted.toLowerCase() || String(id) === wanted,
  );
  const names = statuses.map(({ name }) => name).join(', ') || 'there are none';
  return (
    status?.id ??
    refuse('invalid', `--archive-created takes one of the account’s archived statuses: ${names}.`)
  );
}
