import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { DestinationPlace } from '../../contract/destinations.ts';
import { baseAddressProblem } from '../../system/http/addresses.ts';

/** The place with its optional settings left out when blank, so that equal places compare as equal. */
export function tidyPlace(place: DestinationPlace): DestinationPlace {
  if ('endpoint' in place) return { ...place, endpoint: place.endpoint?.replace(/\/+$/, '') || undefined };
  if ('certificate' in place) return { ...place, certificate: place.certificate?.trim() || undefined };
  return place;
}

/** Each text is a reason not to save the place. The SDKs build addresses from its names, so they are checked strictly. */
export function placeProblems(place: DestinationPlace): (string | false | null | undefined)[] {
  switch (place.kind) {
    case 'folder':
      return [];
    case 's3':
      return [
        bucketProblem(place.bucket),
        !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(place.region) && 'Give the region’s code, such as eu-west-2.',
        /[^!-~]/.test(place.accessKeyId) && 'The access key ID has a stray character. Copy it again.',
        place.endpoint && baseAddressProblem(place.endpoint),
      ];
    case 'gcs':
      return [bucketProblem(place.bucket), place.endpoint && baseAddressProblem(place.endpoint)];
    case 'azure':
      return [
        !/^[a-z0-9]{3,24}$/.test(place.account) &&
          'A storage account’s name is 3 to 24 small letters and digits.',
        !/^[a-z0-9][a-z0-9-]{2,62}$/.test(place.container) &&
          'A container’s name is 3 to 63 small letters, digits and hyphens.',
        place.endpoint && baseAddressProblem(place.endpoint),
      ];
    case 'sftp':
      return serverProblems(place);
    case 'ftps':
      return [...serverProblems(place), place.certificate && certificateProblem(place.certificate)];
  }
}

function bucketProblem(bucket: string): string | false {
  const isName = /^[a-z0-9][\w.-]+[a-z0-9]$/i.test(bucket);
  return !isName && 'Give the bucket’s name alone, such as office-results, with no address or folder.';
}

function serverProblems({ host, username }: { host: string; username: string }): (string | false)[] {
  return [
    !(isIP(host) || /^\w[\w.-]*$/.test(host)) &&
      'Give the server’s name alone, such as files.example.org, with no sftp://, port or folder.',
    /\p{Cc}/u.test(username) && 'The username cannot hold line breaks or tabs.',
  ];
}

function certificateProblem(certificate: string): string | null {
  // The certificate is saved in Muster's data, where no secret may be.
  if (certificate.includes('PRIVATE KEY'))
    return 'That file holds a private key. Choose a file with only the certificate.';
  try {
    new X509Certificate(certificate);
    return null;
  } catch {
    return 'That is not a certificate in PEM form, which starts with BEGIN CERTIFICATE. Choose another file.';
  }
}
