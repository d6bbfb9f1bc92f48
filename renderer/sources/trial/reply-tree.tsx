import { ActionIcon, Box, Group, Menu, Text, UnstyledButton } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import type { Step } from '../../../core/contract/selector-steps.ts';
import { mask } from '../../ui/mask.ts';
import classes from '../sources.module.css';
import { looksSensitive } from '../tables/sensitive-names.ts';
import type { Use } from './uses.ts';

export interface Picking {
  revealed: boolean;
  usesAt(steps: Step[], value: unknown): Use[];
  onUse(use: Use): void;
}

function childrenOf(value: unknown): [Step, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

export function holdsSensitive(value: unknown): boolean {
  return childrenOf(value).some(([step, inner]) => looksSensitive(String(step)) || holdsSensitive(inner));
}

function shown(value: unknown, isMasked: boolean): string {
  if (Array.isArray(value)) return value.length === 0 ? 'empty list' : 'list';
  if (value === null) return 'null';
  if (typeof value === 'object') return childrenOf(value).length === 0 ? 'empty group' : '';
  return isMasked ? mask(String(value)) : String(value);
}

function Node({ steps, value, picking }: { steps: Step[]; value: unknown; picking: Picking }) {
  const step = steps.at(-1);
  // The first item of a list shows the shape of the rest.
  const [open, setOpen] = useState(typeof step === 'string' ? steps.length < 5 : step === 0);
  const [uses, setUses] = useState<Use[] | null>(null);
  const name = typeof step === 'number' ? `Item ${step + 1}` : step;
  const isBranch = childrenOf(value).length > 0;
  const Chevron = open ? IconChevronDown : IconChevronRight;

  function offer(opened: boolean) {
    const found = opened ? picking.usesAt(steps, value) : null;
    if (found?.length === 0) setOpen(!open);
    else setUses(found);
  }

  return (
    <li>
      <Group gap={0} wrap="nowrap">
        {isBranch ? (
          <ActionIcon
            size={18}
            variant="subtle"
            color="gray"
            aria-label={`Contents of ${name}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Chevron size={13} aria-hidden />
          </ActionIcon>
        ) : (
          <Box w={18} flex="none" />
        )}
        <Menu
          position="bottom-start"
          shadow="md"
          transitionProps={{ duration: 0 }}
          withInitialFocusPlaceholder={false}
          opened={uses !== null}
          onChange={offer}
        >
          <Menu.Target>
            <UnstyledButton className={classes.node}>
              {name}{' '}
              <Text span inherit c={typeof value === 'object' ? 'dimmed' : 'teal'}>
                {shown(value, !picking.revealed && looksSensitive(steps.join(' ')))}
              </Text>
            </UnstyledButton>
          </Menu.Target>
          <Menu.Dropdown>
            {uses?.map((use) => (
              <Menu.Item key={use.label} py={4} onClick={() => picking.onUse(use)}>
                {use.label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      </Group>
      {isBranch && open && <ReplyTree steps={steps} value={value} picking={picking} />}
    </li>
  );
}

/** What is inside `value`, each with a menu of what it can be used for. */
export function ReplyTree({
  steps = [],
  value,
  picking,
}: {
  steps?: Step[];
  value: unknown;
  picking: Picking;
}) {
  return (
    <ul className={classes.tree}>
      {childrenOf(value).map(([step, inner]) => (
        <Node key={step} steps={[...steps, step]} value={inner} picking={picking} />
      ))}
    </ul>
  );
}
