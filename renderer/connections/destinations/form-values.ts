import {
  type Destination,
  type DestinationKind,
  type DestinationPlace,
  destinationPlaceSchema,
  secretRecipientOf,
  secretWordOf,
} from '../../../core/contract/destinations.ts';

/** Every kind's settings side by side, so that trying another kind loses nothing that was typed. */
const BLANK = {
  name: '',
  kind: 'folder' as DestinationKind,
  path: '',
  isShared: false,
  bucket: '',
  region: 'eu-west-2',
  accessKeyId: '',
  account: '',
  container: '',
  endpoint: '',
  host: '',
  /** Blank means the usual one. */
  port: '' as number | string,
  username: '',
  signIn: 'password' as 'password' | 'privateKey',
  implicitTls: false,
  certificate: '',
  secret: '',
  passphrase: '',
  remember: true,
};
export type FormValues = typeof BLANK;

export function usualPort({ kind, implicitTls }: FormValues): number {
  if (kind === 'sftp') return 22;
  return implicitTls ? 990 : 21;
}

export function initialValues(destination: Destination | undefined): FormValues {
  if (!destination) return BLANK;
  const settings = Object.entries(destination.place).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  const values = { ...BLANK, ...Object.fromEntries(settings) };
  return {
    ...values,
    name: destination.name,
    port: values.port === usualPort(values) ? '' : values.port,
    remember: destination.secret !== 'untilClose',
  };
}

/** The schema keeps only the settings of the chosen kind. */
function parsePlace(values: FormValues) {
  return destinationPlaceSchema.safeParse({
    ...values,
    port: values.port === '' ? usualPort(values) : values.port,
  });
}

export function placeOf(values: FormValues): DestinationPlace | undefined {
  return parsePlace(values).data;
}

/** The engine drops a stored secret rather than send it to another server or user. */
export function keepsSecret(destination: Destination | undefined, values: FormValues): boolean {
  const place = placeOf(values);
  if (!destination || !place || destination.secret === 'missing') return false;
  return secretRecipientOf(destination.place) === secretRecipientOf(place);
}

export function errorsIn(values: FormValues, destination: Destination | undefined): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const { path, message } of parsePlace(values).error?.issues ?? []) errors[String(path[0])] = message;
  if (errors.path) errors.path = 'Choose a folder.';
  if (errors.port) errors.port = 'From 1 to 65535.';
  if (values.name.trim() === '') errors.name = 'Give this destination a name.';
  if (values.kind !== 'folder' && values.secret === '' && !keepsSecret(destination, values))
    errors.secret = `Give the ${secretWordOf(values)}.`;
  return errors;
}
