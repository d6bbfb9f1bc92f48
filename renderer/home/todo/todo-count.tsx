import { Badge } from '@mantine/core';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { figure } from '../../ui/wording/figures.ts';

/** Slow, since events cover this process: it is for the command line's runs, and for a day that ends. */
const POLL_MS = 30_000;

export function useTodo() {
  return useCall('todo.list', {}, { refetchInterval: POLL_MS });
}

/** For the sidebar, so that nothing is overlooked for weeks. */
export function TodoCount({ id }: { id: string }) {
  const count = useTodo().data?.filter(({ isDismissed }) => !isDismissed).length ?? 0;
  const words = counted(count, 'thing to do', 'things to do');
  return (
    count > 0 && (
      <>
        <Badge color="orange" variant="filled" px={6} title={words} aria-hidden>
          {figure(count)}
        </Badge>
        <span id={id} hidden>
          {words}
        </span>
      </>
    )
  );
}
