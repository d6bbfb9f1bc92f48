import { Badge, List, Table, Text } from '@mantine/core';
import { useId } from 'react';
import type { ConnectionTest, RouteCheck } from '../../core/contract/connections.ts';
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
  if (!failure) return <Notice tone="success" title="This connection works" />;
  return (
    <Notice tone="warning" title="Signed in, but not everything could be read">
      You can still import. Muster will say what it could not check.
    </Notice>
  );
}

function Findings({ findings }: { findings: string[] }) {
  const heading = useId();
  return (
    <div>
      <Text id={heading} size="sm" fw={600}>
        What Muster knows about this OneTouch
      </Text>
      <List size="sm" spacing={2} mt={4} aria-labelledby={heading}>
        {findings.map((finding) => (
          <List.Item key={finding}>{finding}</List.Item>
        ))}
      </List>
    </div>
  );
}

export function TestReport({ test }: { test: ConnectionTest }) {
  const { signedIn, checks, findings } = test;
  if (!signedIn) return <Verdict {...test} />;
  return (
    <>
      <Verdict {...test} />
      {findings.length > 0 && <Findings findings={findings} />}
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
