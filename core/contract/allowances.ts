// The command's help lists these, so this file imports nothing.

/** What `--allow` can name, and the kind of hold that each lets through. */
export const ALLOWANCES = { 'bank-changes': 'bank', 'many-changes': 'sweeping' } as const;
