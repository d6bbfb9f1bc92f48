import { z } from 'zod';
import { call, type Page } from './call.ts';
import { type AccountLists, type ByField, type Field, fieldSchema } from './fields.ts';
import type { Import } from './imports.ts';
import { type Report, reportOptionsSchema } from './reports.ts';
import { paceSchema, pageSchema } from './runs.ts';

export const CONCERNS = ['duplicate', 'noStaffId', 'toKeyIn', 'malformed'] as const;

/** Something about a carer's record that needs a look. */
export interface Concern {
  kind: (typeof CONCERNS)[number];
  field: Field | null;
  message: string;
}

/** `elsewhere` are not in OneTouch, as far as is known: Muster has them only from rows, or from an earlier list. */
export const CARER_VIEWS = ['all', 'current', 'archived', ...CONCERNS, 'elsewhere'] as const;
export type CarerView = (typeof CARER_VIEWS)[number];

export const GROUPING_FIELDS = ['location', 'branch', 'area', 'position', 'status'] as const;
export const CHANGEABLE_FIELDS = ['area', 'position', 'location', 'status'] as const;

export const carerFilterSchema = z.object({
  show: z.enum(CARER_VIEWS).default('all'),
  /** Words to find in anything but bank, NI and PPS details. */
  search: z.string().default(''),
  where: z.partialRecord(z.enum(GROUPING_FIELDS), z.string()).default({}),
  sort: z.object({ field: fieldSchema, descending: z.boolean() }).optional(),
});
export type CarerFilter = z.infer<typeof carerFilterSchema>;

export interface CarerRow {
  /** Muster's own key. */
  carer: number;
  /** As a person reads them. A field that is not known is absent. */
  texts: ByField<string>;
  concerns: Concern[];
}

/** A connection's ID or, for an account whose logins have all been removed, its number. */
export const accountSchema = z.union([z.string(), z.int()]);
export type AccountRef = z.infer<typeof accountSchema>;

export interface Directory {
  /** When the account's list was last read. */
  listedAt: string | null;
  counts: Record<CarerView, number>;
  /** Carers with a staff ID whose full record has never been read. */
  notInFull: number;
  /** How many characters each field that anybody has needs. */
  longest: ByField<number>;
  /** The values that there are to filter by. */
  groups: ByField<{ text: string; carers: number }[]>;
  lists: AccountLists;
}

/** Where one of a carer's values came from. */
export interface ValueOrigin {
  /** The names of the jobs that give this value, or else the person who sent it. Empty if it was found in OneTouch. */
  givenBy: string[];
  /** When OneTouch is last known to have shown it. Null if it has not since Muster sent it. */
  checkedAt: string | null;
}

/** What is known of one carer. */
export interface CarerDetails extends CarerRow {
  origins: ByField<ValueOrigin>;
  isArchived: boolean;
  /** When their full record was last read. */
  lookedUpAt: string | null;
  /** The other staff IDs that lead to this carer. */
  links: string[];
  /** A login through which it can be read again. */
  connectionId: string | null;
}

/** How far a reading of full records has got. */
export interface DirectoryProgress {
  connectionId: string;
  done: number;
  total: number;
}

const filtered = z.object({ account: accountSchema, filter: carerFilterSchema.prefault({}) });
const linked = z.object({ carer: z.int(), staffId: z.string().trim().min(1) });
const connection = z.object({ connectionId: z.string() });

/** Only `carers.refresh` needs OneTouch. The rest answer from what was last read. */
export const directoryCalls = {
  /** Every connection, then the accounts that no longer have one. */
  'carers.accounts': call(z.object({})).returns<{ account: AccountRef; name: string; practice: boolean }[]>(),
  /** The account's lists, as they were last read. */
  'carers.lists': call(z.object({ account: accountSchema })).returns<AccountLists>(),
  'carers.summary': call(z.object({ account: accountSchema })).returns<Directory>(),
  'carers.rows': call(filtered.extend(pageSchema.shape)).returns<Page<CarerRow>>(),
  'carers.details': call(z.object({ carer: z.int() })).returns<CarerDetails>(),
  'carers.keys': call(filtered).returns<number[]>(),
  /** Reads the list, then the full record of each carer who passes `inFull`. Replies with what it could not read. */
  'carers.refresh': call(
    connection.extend({
      inFull: z.union([z.array(z.int()), carerFilterSchema]).default([]),
      requestsPerSecond: paceSchema,
      /** The person says that the list is right, although it has lost most of the known carers. */
      acceptsFewer: z.boolean().default(false),
    }),
  ).returns<string[]>(),
  /** From now on, rows with this staff ID are about this carer, if their other details agree. Nothing is sent. */
  'carers.link': call(linked).returns<null>(),
  'carers.unlink': call(linked).returns<null>(),
  /** What it had read is kept. */
  'carers.stopRefresh': call(connection).returns<null>(),
  /** Under the template's headings. Without `showsSensitive` those columns are left out. */
  'carers.download': call(filtered.extend(reportOptionsSchema.shape)).returns<Report>(),
  /** The hand-typed carers who are linked to a row, each with the staff ID to give them in OneTouch. */
  'carers.toKeyIn': call(z.object({ account: accountSchema })).returns<Report>(),
  /** Opens an import of changes that were chosen on a screen, which is not kept on disk. Nothing is sent until that import is. */
  'carers.change': call(
    z.union([
      connection.extend({ carers: z.array(z.int()).min(1), field: z.enum(CHANGEABLE_FIELDS), to: z.int() }),
      /** The `fix` of each finding that a person has ticked in a comparison. */
      connection.extend({ fixes: z.array(z.partialRecord(fieldSchema, z.string())).min(1) }),
      connection.extend({
        carer: z.int(),
        /** The fields that a person has edited. An entry of one of the account's lists is given by its name. */
        typed: z.partialRecord(fieldSchema.exclude(['external_id']), z.string()),
        /** The import that was opened for an earlier state of this edit. Reusing it saves reading the account again. */
        importId: z.string().optional(),
      }),
    ]),
  ).returns<Import>(),
};
