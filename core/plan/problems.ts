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
  'A carer with this staff ID is already in OneTouch. To change their details, import the file as “Add and update”.',
);
export const UNDONE = idIssue(
  'carer was archived by an undo',
  'This carer was archived when an earlier import was undone. To bring them back, import the file as “Add and update”.',
);
/** A run keeps a row's message, and must not keep another person's name with it. So only Review gives an `owner`. */
export function somebodyElses(owner = 'somebody else'): RowIssue {
  const message = `This staff ID is already in OneTouch, and belongs to ${owner}. Give this carer a different staff ID.`;
  return idIssue('staff ID is somebody else’s', message);
}
export const NOT_THERE = idIssue(
  'staff ID not in OneTouch',
  'No carer in OneTouch has this staff ID. Correct it or, if this is a new carer, import the file as “Add and update”.',
);
export const OUT_OF_REACH = idIssue(
  'carer is out of this login’s reach',
  'This carer has been in OneTouch before, but this login cannot find them. Use a login that covers their location, or check their staff ID in OneTouch.',
);
const SHARED_ID = idIssue(
  'staff ID shared in OneTouch',
  'More than one carer in OneTouch has this staff ID. Give each of them a different staff ID in OneTouch first.',
);
export const MATCH_CHANGED = idIssue(
  'no longer the carer whom Review showed',
  'Since you reviewed the sheet, this row’s carer has been removed from OneTouch or given another staff ID. Check the row’s staff ID.',
);
const LINK_CLASH = idIssue(
  'staff ID is linked to one carer and belongs to another',
  'In Muster this staff ID is linked to one carer, but in OneTouch another carer has it. Open the linked carer under Carers and remove the link, or correct the staff ID.',
);
// In a URL these mean "this folder" and "the one above", however they are encoded.
export const ONLY_DOTS = idIssue('staff ID is only dots', 'A staff ID needs a letter or a digit.');

export const NEW_WITHOUT_LOCATION: RowIssue = {
  field: 'location',
  cause: 'new carer with no location or branch',
  message: 'OneTouch needs a location or branch for every new carer. Fill in Location or Branch.',
};

export const NEW_WITHOUT_NAME: RowIssue = {
  field: null,
  cause: 'new carer whose name is not to be sent',
  message:
    'This new carer needs a name, but you chose not to send the column that holds it. Correct the sheet.',
};

export const EMAIL_WOULD_MERGE: RowIssue = {
  field: 'primary_email',
  cause: 'new carer with another carer’s email',
  message:
    'Another carer has this email, and OneTouch would merge the two carers. Give this carer an email of their own, or none.',
};

export const NO_LOCATION: RowIssue = {
  field: null,
  cause: 'no location or branch',
  message:
    'OneTouch needs this carer’s location or branch with every update, but does not show either. Choose a column for Location or Branch.',
};

export const UNREACHABLE_ID = idIssue(
  'OneTouch cannot be asked for this staff ID',
  'OneTouch lists this carer, but cannot find them by this staff ID. A slash (/) in the ID is the usual cause. Make the change in OneTouch itself.',
);

export function noLongerKept(fields: Field[]): RowIssue {
  const message = `An update could empty this carer’s ${listed(fields.map(inSentence))} in OneTouch, and Muster no longer has a copy to send with it. Import the row with ${fields.length > 1 ? 'those columns' : 'that column'}, or make the change in OneTouch itself.`;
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
  const shared = `More than one carer has this ${what}. Use the staff ID to find this row’s carer.`;
  const noStaffId = 'This row’s carer has no staff ID. Give them one in OneTouch first.';
  return {
    changed: MATCH_CHANGED,
    linkClash: LINK_CLASH,
    nobody: issue(`${what} not in OneTouch`, nobody),
    noStaffId: issue('carer has no staff ID', noStaffId),
    shared: finder === 'external_id' ? SHARED_ID : issue(`${what} shared in OneTouch`, shared),
  }[why];
}
