import {
  type Destination,
  type DestinationKind,
  type DestinationPlace,
  secretWordOf,
} from '../../../core/contract/destinations.ts';

export const KIND_NAMES: Record<DestinationKind, string> = {
  folder: 'Folder',
  s3: 'Amazon S3',
  gcs: 'Google Cloud Storage',
  azure: 'Azure Blob Storage',
  sftp: 'SFTP',
  ftps: 'FTPS',
};

const WHERE_SECRET_IS = {
  keychain: 'is kept in this computer’s keychain',
  untilClose: 'lasts only until Muster closes',
  missing: 'is missing: choose Edit to give it again',
};

function whereIs(place: DestinationPlace): string {
  if (place.kind === 'folder') {
    const isOpen = place.isShared || /^([a-z]:|\\\\)/i.test(place.path);
    return `${place.path}. ${isOpen ? 'Everyone who can open the folder' : 'Only you'} can read its result files.`;
  }
  if ('host' in place) return `Signs in to ${place.host}, port ${place.port}, as ${place.username}.`;
  const store =
    place.kind === 'azure' ? `Container ${place.container} in ${place.account}` : `Bucket ${place.bucket}`;
  return place.endpoint ? `${store}, at ${place.endpoint}.` : `${store}.`;
}

export function describeDestination({ place, secret }: Destination): string {
  if (secret === 'none') return whereIs(place);
  return `${whereIs(place)} The ${secretWordOf(place)} ${WHERE_SECRET_IS[secret]}.`;
}
