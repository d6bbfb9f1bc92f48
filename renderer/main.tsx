import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './ui/appearance/global.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { WorkbookPassword } from './home/workbook-password.tsx';
import { App } from './shell/app.tsx';
import { followRuns, queryClient } from './shell/engine/cache.ts';
import { WhenUnlocked } from './shell/when-unlocked.tsx';
import { cssVariables, theme } from './ui/appearance/theme.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root');

followRuns();
createRoot(root).render(
  <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
    <QueryClientProvider client={queryClient}>
      {/* In a corner, a toast would cover the account or the Send button. */}
      <Notifications position="top-center" />
      <WhenUnlocked>
        <App />
        <WorkbookPassword />
      </WhenUnlocked>
    </QueryClientProvider>
  </MantineProvider>,
);
