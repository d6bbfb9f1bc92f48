import { parentPort } from 'node:worker_threads';
import { succeed } from '../contract/result.ts';
import { problemOf } from '../system/problems.ts';
import { Draft } from './draft.ts';
import type { DraftReply, DraftRequest } from './draft-messages.ts';

let draft: Draft;

function answer({ name, args }: DraftRequest): unknown {
  if (name !== 'read' && name !== 'create' && name !== 'load') return Reflect.apply(draft[name], draft, args);
  draft = Reflect.apply(Draft[name], Draft, args);
  return undefined;
}

parentPort?.on('message', (request: DraftRequest) => {
  let reply: DraftReply;
  try {
    reply = succeed(answer(request));
  } catch (error) {
    reply = { ok: false, error: problemOf(error) };
  }
  parentPort?.postMessage(reply);
});
