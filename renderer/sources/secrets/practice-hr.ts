import { PRACTICE_HR_TOKEN, PRACTICE_HR_URL, type SourceSecrets } from '../../../core/contract/connector.ts';

interface Addressed {
  baseUrl: string;
  auth: { type: string };
}

export function isPracticeHr({ baseUrl, auth }: Addressed): boolean {
  return auth.type !== 'oneTouch' && baseUrl.trim().startsWith(PRACTICE_HR_URL);
}

/** The practice token is given afresh each time, so it is never asked for and never put in the keychain. */
export function practiceSecrets(connector: Addressed): SourceSecrets | undefined {
  return isPracticeHr(connector) && connector.auth.type === 'bearer'
    ? { token: PRACTICE_HR_TOKEN }
    : undefined;
}
