import { FIELDS, type Field } from '../../../core/contract/fields.ts';

export const USUAL_WIDTH = 130;
const PADDING = 24;
const PER_CHARACTER = 7.6;
/** Digits and capitals are wider, and an ID that is cut short tells nobody apart. */
const PER_ID_CHARACTER = 8.8;
const PER_HEADING_CHARACTER = 7.6;
const ROOM_FOR_OLD = 2;
const MASKED_CHARACTERS = 8;
/** Room to type into a column that is still empty. */
const EMPTY_CHARACTERS = 12;
const WIDEST = 340;
/** Names stay in sight, so they must leave room for the rest. */
const WIDEST_PINNED = 128;

interface Contents {
  characters: number;
  /** It shows the old value beside the new. */
  isChanging: boolean;
  isMasked: boolean;
  isPinned: boolean;
}

function isCode(field: Field): boolean {
  return FIELDS[field].sensitive || ['external_id', 'postcode'].includes(field) || field.startsWith('phone_');
}

export function widthOf(field: Field, { characters, isChanging, isMasked, isPinned }: Contents): number {
  const shown = isMasked ? MASKED_CHARACTERS : characters || EMPTY_CHARACTERS;
  const perCharacter = isCode(field) ? PER_ID_CHARACTER : PER_CHARACTER;
  const forText = shown * perCharacter * (isChanging ? ROOM_FOR_OLD : 1) + (isChanging ? PADDING : 0);
  const width = PADDING + Math.max(forText, FIELDS[field].label.length * PER_HEADING_CHARACTER);
  return Math.ceil(Math.min(width, isPinned && field !== 'external_id' ? WIDEST_PINNED : WIDEST));
}
