import { z } from 'zod';

export interface Call<Input extends z.ZodType, Output> {
  input: Input;
  /** Never set: it carries the reply's type. */
  output?: Output;
}

/** Declares a call. Its input is validated on arrival; its reply comes from the engine and is only typed. */
export function call<Input extends z.ZodType>(input: Input) {
  return { returns: <Output>(): Call<Input, Output> => ({ input }) };
}

export interface Page<Row> {
  /** How many rows match, on all pages. */
  total: number;
  rows: Row[];
}

/** A file for the person to keep. The host asks where. */
export interface SavedFile {
  name: string;
  bytes: Uint8Array;
}

export const bytesSchema = z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array);
export const byId = z.object({ id: z.string() });
