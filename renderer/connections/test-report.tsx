import { Badge, Table } from '@mantine/core';
import type { ConnectionTest, RouteCheck } from '../../core/contract/connections.ts';
import { Notice } from '../feedback/notice.tsx';

const LOOKS: Record<RouteCheck['outcome'], { label: string; color: string }> = {
  ok: { label: 'Works', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  notTried: { label: 'Not tried', color: 'gray' },
};

export function TestReport({ test: { signedIn, checks } }: { test: ConnectionTest }) {
  const failure = checks.find(({ outcome }) => outcome === 'failed');
  if (!signedIn)
    return (
      <Notice tone="error" title="Muster could not sign in">
        {failure?.detail}
      </Notice>
    );
  return (
    <>
      {failure ? (
        <Notice tone="warning" title="Signed in, but not everything could be read">
          You can still import. Muster will say what it could not check.
        </Notice>
      ) : (
        <Notice tone="success" title="This connection works" />
      )}
      <Table verticalSpacing={4} aria-label="What was tested">
        <Table.Tbody>
          {checks.map(({ route, label, outcome, detail }) => (
            <Table.Tr key={route}>
              <Table.Th scope="row" w="26%" fw={550}>
                {label}
              </Table.Th>
              <Table.Td w={104}>
                <Badge color={LOOKS[outcome].color}>{LOOKS[outcome].label}</Badge>
              </Table.Td>
              <Table.Td>{detail}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}
