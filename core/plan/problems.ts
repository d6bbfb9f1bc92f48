import type { Field } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import type { NoMatch } from '../register/people/matcher.ts';

function idIssue(cause: string, message: string): RowIssue {
  return { field: 'external_id', cause, message };
}

export const ALREADY_THERE = idIssue(
  'staff ID already in OneTouch',
  'A carer with this staff ID is already in OneTouch. To change them, update existing carers.',
);
/** A run keeps a row's message, and must not keep another person's name with it. So only Review gives an `owner`. */
export function somebodyElses(owner = 'somebody else'): RowIssue {
  const message = `This staff ID is already in OneTouch, and belongs to ${owner}. Give this carer one of their own.`;
  return idIssue('staff ID is somebody else’s', message);
}
export const NOT_THERE = idIssue(
  'staff ID not in OneTouch',
  'No carer in OneTouch has this staff ID. Correct it, or add them as a new carer.',
);
export const OUT_OF_REACH = idIssue(
  'carer is out of this login’s reach',
  'Muster has met this carer in OneTouch, but the login that was used does not find them. Use one that covers their location, or check their staff ID there.',
);
const SHARED_ID = idIssue(
  'staff ID shared in OneTouch',
  'More than one carer in OneTouch has this staff ID. Give each their own there first.',
);
export const MATCH_CHANGED = idIssue(
  'no longer the carer whom Review showed',
  'The carer whom Review showed for this row is no longer in OneTouch, or has another staff ID now. Check the row’s staff ID.',
);
const LINK_CLASH = idIssue(
  'staff ID is linked to one carer and belongs to another',
  'This staff ID is linked to one carer, and another carer has it in OneTouch. Remove the link on the first carer’s page, or correct the staff ID.',
);
// In a URL these mean "this folder" and "the one above", however they are encoded.
export const ONLY_DOTS = idIssue('staff ID is only dots', 'A staff ID needs a letter or a digit.');

export const NEW_WITHOUT_LOCATION: RowIssue = {
  field: 'location',
  cause: 'new carer with no location or branch',
  message: 'This carer is new, and this connection needs a location or branch for every new carer.',
};

export const NEW_WITHOUT_NAME: RowIssue = {
  field: null,
  cause: 'new carer whose name is not to be sent',
  message: 'This carer is new, and their name is in a column that you chose not to send. Correct the sheet.',
};

export const EMAIL_WOULD_MERGE: RowIssue = {
  field: 'primary_email',
  cause: 'new carer with another carer’s email',
  message:
    'Another carer has this email, and this OneTouch would merge the two. Give this carer an email of their own, or none.',
};

export const NO_LOCATION: RowIssue = {
  field: null,
  cause: 'no location or branch',
  message:
    'A master key needs a location or branch, and OneTouch does not show this carer’s. Map one of them.',
};

export const UNREACHABLE_ID = idIssue(
  'OneTouch cannot be asked for this staff ID',
  'OneTouch lists this carer, but does not find them when asked for by this staff ID. A slash in it is the usual cause. Make the change in OneTouch itself.',
);

export function noLongerKept(fields: Field[]): RowIssue {
  const message = `An update could empty this carer’s ${listed(fields.map(inSentence))}, which Muster no longer keeps. Import the row with ${fields.length > 1 ? 'those columns' : 'that column'}, or make the change in OneTouch itself.`;
  return { field: null, cause: 'details that an update could empty', message };
}

export function likeId(externalId: string): RowIssue {
  const message = `No carer in OneTouch has this staff ID, but one has '${externalId}', with other capitals or leading zeros.`;
  return { ...idIssue('staff ID is written another way in OneTouch', message), fix: externalId };
}

export function sameCarerAs(row: number): RowIssue {
  const message = `Row ${row} is about the same carer, under another staff ID. Leave one of the two rows out.`;
  return idIssue('two rows for one carer', message);
}

/** Why a row found no carer. `finder` is the field that it was to find one by. */
export function noMatch(why: NoMatch, finder: Field = 'external_id'): RowIssue {
  const what = inSentence(finder);
  const issue = (cause: string, message: string) => ({ field: finder, cause, message });
  const nobody = `Muster found no carer with this ${what}. Correct it, or leave this row out.`;
  const shared = `More than one carer has this ${what}. Find this one by their staff ID.`;
  const noStaffId = 'This row’s carer has no staff ID. Give them one in OneTouch first.';
  return {
    changed: MATCH_CHANGED,
    linkClash: LINK_CLASH,
    nobody: issue(`${what} not in OneTouch`, nobody),
    noStaffId: issue('carer has no staff ID', noStaffId),
    shared: finder === 'external_id' ? SHARED_ID : issue(`${what} shared in OneTouch`, shared),
  }[why];
}
