import { Stack, Text, Title } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { handedOverWarning } from '../../core/contract/safekeeping.ts';
import { JobList } from '../jobs/list/job-list.tsx';
import { useCall } from '../shell/engine/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';
import { Screen, ScreenBody } from '../ui/screen.tsx';
import { keepFromBrowser } from './drop-zone.tsx';
import { FileDrop, useOpenFile } from './file-drop.tsx';
import { OtherWays } from './other-ways.tsx';
import { useTodo } from './todo/todo-count.tsx';
import { TodoList } from './todo/todo-list.tsx';

function Welcome() {
  return (
    <div>
      <Title order={2} fz={24}>
        Welcome to Muster
      </Title>
      <Text c="dimmed" mt={4}>
        Put a spreadsheet of carers into OneTouch. You see every row first, and nothing changes until you
        press Send. To practise first, try the sample: its made-up carers go to a practice account on this
        computer.
      </Text>
    </div>
  );
}

/** A file can be dropped anywhere on Home, since the place for it may be below a long list. */
export function HomeScreen({ show }: { show?: string }) {
  const status = useCall('app.status', {});
  const todo = useTodo();
  const opening = useOpenFile();
  useWindowEvent('dragover', keepFromBrowser);
  useWindowEvent('drop', (event) => {
    keepFromBrowser(event);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0 && !opening.isPending) opening.open(files);
  });
  return (
    <Screen title="Home">
      <ScreenBody>
        <Loaded query={status}>
          {({ firstStart, handedOverAt }) => (
            <Stack gap="lg" w="100%" maw={firstStart ? 760 : 900} mx="auto" py="xs">
              {handedOverAt && <Notice tone="warning">{handedOverWarning(handedOverAt)}</Notice>}
              {opening.feedback}
              {firstStart ? (
                <Welcome />
              ) : (
                <>
                  <Loaded query={todo}>{(items) => <TodoList items={items} />}</Loaded>
                  {/* The jobs wait for the list above them, so that they do not move under the pointer. */}
                  {!todo.isPending && <JobList show={show} onFiles={opening.open} />}
                </>
              )}
              <FileDrop onFiles={opening.open} />
              <OtherWays isFirstVisit={firstStart} />
            </Stack>
          )}
        </Loaded>
      </ScreenBody>
    </Screen>
  );
}
