import { Switch } from '@mantine/core';
import { useState } from 'react';

/** Whether bank, NI and PPS details are shown, and the switch that shows them. */
export function useReveal() {
  const [revealed, setRevealed] = useState(false);
  const revealSwitch = (
    <Switch
      size="xs"
      flex="none"
      label="Show bank, NI and PPS details"
      checked={revealed}
      onChange={(event) => setRevealed(event.currentTarget.checked)}
    />
  );
  return { revealed, revealSwitch };
}
