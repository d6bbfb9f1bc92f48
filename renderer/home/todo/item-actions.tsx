import { archivedStatuses, leaverStatus } from '../../../core/contract/fields.ts';
import type { TodoItem } from '../../../core/contract/todo.ts';
import { DiscardButton } from '../../import/discard-button.tsx';
import { AnswerButton } from '../../import/held/question.tsx';
import { useChange } from '../../import/sending/send-dialog.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import type { Place } from '../../shell/place.ts';
import { useGo } from '../../shell/place.ts';

function Archive({ item: { connectionId = '', carer = 0, externalId } }: { item: TodoItem }) {
  const lists = useCall('carers.lists', { account: connectionId }).data ?? {};
  const { open, isPending, dialog } = useChange();
  const usual = leaverStatus(lists);
  // A carer with no staff ID can be archived only in OneTouch itself.
  const statuses = externalId ? (usual ? [usual] : archivedStatuses(lists)) : [];
  return (
    <>
      {statuses.map(({ id, name }) => (
        <AnswerButton
          key={id}
          variant="light"
          loading={isPending}
          onClick={() => open({ connectionId, carers: [carer], field: 'status', to: id })}
        >
          Archive as “{name}”…
        </AnswerButton>
      ))}
      {dialog}
    </>
  );
}

/** The button that goes to where an item is done. */
function wayTo(item: TodoItem): [label: string, Place] {
  const { kind, runId: id = '', jobId, importId = '', carer = 0 } = item;
  if (kind === 'held') return ['Decide', { screen: 'run', id, looking: true, view: 'held' }];
  if (kind === 'toFix') return ['Fix', { screen: 'run', id, staffIdToFix: item.externalId }];
  if (kind === 'unsent') return ['Open the run', { screen: 'run', id, looking: true }];
  if (kind === 'unfinishedImport') return ['Continue', { screen: 'wizard', id: importId }];
  if (['safekeeping', 'backup', 'recoveryKey'].includes(kind))
    return ['Open Settings', { screen: 'settings' }];
  if (jobId) return ['Go to the job', { screen: 'home', show: jobId }];
  return ['See their details', { screen: 'carer', carer, back: { screen: 'home' } }];
}

export function ItemActions({ item }: { item: TodoItem }) {
  const go = useGo();
  if (item.kind === 'leaver' || item.kind === 'possibleLeaver') return <Archive item={item} />;
  const [label, place] = wayTo(item);
  return (
    <>
      <AnswerButton variant="light" onClick={() => go(place)}>
        {label}
      </AnswerButton>
      {item.importId && (
        <DiscardButton
          label="Discard"
          size="compact-xs"
          h={26}
          draft={{ id: item.importId, fileName: item.name }}
        />
      )}
    </>
  );
}
