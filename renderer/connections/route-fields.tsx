import { Badge, Group, Stack, Text, TextInput } from '@mantine/core';
import type { ConnectionSettings, RouteName } from '../../core/contract/connections.ts';
import { useCall } from '../shell/engine/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { SmallHint } from '../ui/text.tsx';

type Routes = ConnectionSettings['routes'];

export function RouteFields({ routes, onChange }: { routes: Routes; onChange(routes: Routes): void }) {
  const usual = useCall('connections.routes', {});

  function setRoute(name: RouteName, path: string) {
    const { [name]: _replaced, ...others } = routes;
    onChange(path.trim() === '' ? others : { ...others, [name]: path });
  }

  return (
    <Stack gap={6}>
      <Text size="sm" fw={600}>
        Routes
      </Text>
      <SmallHint>
        Leave a route blank to use the usual one. “Seen” routes appear in another program that uses OneTouch.
        “Assumed” ones are partly Muster’s guess. A route to one carer takes {'{external_id}'} or {'{id}'}.
      </SmallHint>
      <Loaded query={usual}>
        {(known) =>
          known.map(({ name, label, path, grade }) => (
            <Group key={name} gap="xs" wrap="nowrap">
              <Text size="sm" w={160}>
                {label}
              </Text>
              <TextInput
                size="xs"
                flex={1}
                aria-label={`Route: ${label}`}
                placeholder={path}
                value={routes[name] ?? ''}
                onChange={(event) => setRoute(name, event.currentTarget.value)}
              />
              <Badge w={80} color={grade === 'seen' ? 'gray' : 'orange'}>
                {grade === 'seen' ? 'Seen' : 'Assumed'}
              </Badge>
            </Group>
          ))
        }
      </Loaded>
    </Stack>
  );
}
