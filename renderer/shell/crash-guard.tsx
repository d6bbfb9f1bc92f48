import { Component, type ReactNode } from 'react';
import { SmallButton } from '../ui/buttons.tsx';
import { Notice } from '../ui/notice.tsx';
import { ScreenBody } from '../ui/screen.tsx';

/** A bug in one screen must not blank the window, least of all during a run. */
export class CrashGuard extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <ScreenBody>
        <Notice
          tone="error"
          title="Muster could not show this screen"
          actions={<SmallButton onClick={() => this.setState({ error: null })}>Retry</SmallButton>}
        >
          Your work is saved, and any run carries on. The fault was: {this.state.error.message}
        </Notice>
      </ScreenBody>
    );
  }
}
