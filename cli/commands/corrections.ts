import { FIELDS } from '../../core/contract/fields.ts';
import type { KeptCorrection } from '../../core/contract/history.ts';
import { refuse } from '../../core/contract/result.ts';
import { counted } from '../../core/contract/words.ts';
import { type AccountOptions, connectionIfNamed } from '../choose-connection.ts';
import { fieldNamed } from '../mapping-options.ts';
import { columns, print } from '../report.ts';
import { allPages, type CommandEngine } from '../with-engine.ts';

interface CorrectionOptions extends AccountOptions {
  staffId?: string;
  field?: string;
  drop?: boolean;
}

/** Bank details and NI and PPS numbers stay off the terminal, whose text often ends up in a log. */
function summary({ accountName, externalId, name, field, text, to, at }: KeptCorrection) {
  const shown = (value: string) => (field && FIELDS[field].sensitive ? '(hidden)' : value);
  return { account: accountName, externalId, name, field, text: shown(text), to: shown(to), at };
}

export async function corrections(engine: CommandEngine, options: CorrectionOptions): Promise<void> {
  const { staffId, drop } = options;
  const field = options.field === undefined ? undefined : fieldNamed(options.field);
  const connectionId = await connectionIfNamed(engine, options);
  if (drop && !connectionId)
    refuse('invalid', 'Say whose corrections to drop: --practice or --connection NAME.');

  const all = await allPages((page) => engine.ask('corrections.list', { connectionId, ...page }));
  const chosen = all.filter(
    (one) => (staffId ?? one.externalId) === one.externalId && (field ?? one.field) === one.field,
  );
  if (drop) await engine.ask('corrections.drop', { corrections: chosen });

  const summaries = chosen.map(summary);
  const table = columns([
    ['Account', 'Staff ID', 'Name', 'Field', 'The input has', 'Muster uses'],
    ...summaries.map(({ account, externalId, name, field, text, to }) => [
      account,
      externalId,
      name,
      ...(field ? [FIELDS[field].label, text || '(empty)', to || '(empty)'] : ['(left out)', '', '']),
    ]),
  ]);
  const ending = drop ? [`Dropped ${counted(chosen.length, 'correction')}. Nothing was sent.`] : [];
  print(
    { corrections: summaries, dropped: Boolean(drop) },
    chosen.length > 0 ? [...table, ...ending] : ['No corrections.'],
  );
}
