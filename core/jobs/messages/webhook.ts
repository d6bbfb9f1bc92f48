import { UploadFailure } from '../../runs/destinations/remote.ts';
import type { Transport } from '../../system/http/transport.ts';
import type { Message } from './message.ts';

/** Each body is sent as plain text, so that the service finds no markup, link or mention in a job's name. */
const BODIES = {
  slack: ({ subject, lines }: Message) => ({
    text: [subject, ...lines]
      .join('\n')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;'),
    mrkdwn: false,
  }),
  teams: ({ subject, lines }: Message) => ({
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        content: {
          type: 'AdaptiveCard',
          version: '1.2',
          body: [subject, ...lines].map((text, index) => ({
            type: 'RichTextBlock',
            inlines: [{ type: 'TextRun', text, weight: index === 0 ? 'bolder' : 'default' }],
          })),
        },
      },
    ],
  }),
};

export async function postToWebhook(
  kind: keyof typeof BODIES,
  address: string,
  message: Message,
  transport: Transport,
  signal: AbortSignal,
): Promise<void> {
  const body = JSON.stringify(BODIES[kind](message));
  const headers = { 'content-type': 'application/json' };
  const reply = await transport.send(
    { method: 'POST', url: new URL(address), headers, body },
    () => {},
    signal,
  );
  if (reply.kind === 'unanswered')
    throw new UploadFailure(`The webhook could not be reached: ${reply.cause}.`);
  // The reply's text is left out, since it may repeat the webhook's address, which is a secret.
  if (reply.status >= 500 || reply.status === 429)
    throw new UploadFailure(`The webhook is busy or has a fault (status ${reply.status}).`);
  if (reply.status >= 300)
    throw new UploadFailure(
      `The webhook answered with status ${reply.status}. It may have been removed, so make a new webhook.`,
    );
}
