import { Badge, List, Table } from '@mantine/core';
import type { ConnectionTest, RouteCheck } from '../../core/contract/connections.ts';
import { Advanced } from '../ui/advanced.tsx';
import { Notice } from '../ui/notice.tsx';

const LOOKS: Record<RouteCheck['outcome'], { label: string; color: string }> = {
  ok: { label: 'Works', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  notTried: { label: 'Not tried', color: 'gray' },
};

function Verdict({ signedIn, canImport, checks }: ConnectionTest) {
  const failure = checks.find(({ outcome }) => outcome === 'failed');
  if (!signedIn)
    return (
      <Notice tone="error" title="Muster could not sign in">
        {failure?.detail}
      </Notice>
    );
  if (!canImport)
    return (
      <Notice tone="error" title="Signed in, but Muster cannot import yet">
        Something that every import needs is not working. See what failed below, then test again.
      </Notice>
    );
  if (!failure) return <Notice tone="success" title="This login works" />;
  return (
    <Notice tone="warning" title="Signed in, but not everything could be read">
      You can still import. Muster will say what it could not check.
    </Notice>
  );
}

export function TestReport({ test }: { test: ConnectionTest }) {
  const { signedIn, canImport, checks, findings } = test;
  if (!signedIn) return <Verdict {...test} />;
  return (
    <>
      <Verdict {...test} />
      <Advanced title="Details" open={!canImport}>
        <List size="sm" spacing={2} mb="xs" aria-label="What Muster knows about this OneTouch">
          {findings.map((finding) => (
            <List.Item key={finding}>{finding}</List.Item>
          ))}
        </List>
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
      </Advanced>
    </>
  );
}
