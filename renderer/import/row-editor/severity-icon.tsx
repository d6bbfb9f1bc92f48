import { IconAlertCircleFilled, IconAlertTriangleFilled } from '@tabler/icons-react';
import type { Severity } from '../../../core/contract/review.ts';

const LOOKS = {
  error: { Icon: IconAlertCircleFilled, label: 'Problem', color: 'var(--mantine-color-red-text)' },
  warning: { Icon: IconAlertTriangleFilled, label: 'Warning', color: 'var(--mantine-color-orange-text)' },
};

/** Shape as well as colour tells the two apart. */
export function SeverityIcon({ severity }: { severity: Severity }) {
  const { Icon, label, color } = LOOKS[severity];
  return (
    <Icon size={15} role="img" aria-label={label} color={color} style={{ flex: 'none', marginBlock: 2 }} />
  );
}
