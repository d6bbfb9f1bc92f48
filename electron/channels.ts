/** The only two channels between the window and the main process. The contract says what they carry. */
export const CALL_CHANNEL = 'muster:call';
export const EVENT_CHANNEL = 'muster:event';
