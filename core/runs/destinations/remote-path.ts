/** Why a file cannot be sent to this path under a destination, or null if it can. */
export function remotePathProblem(path: string): string | null {
  const parts = path.split('/');
  if (/\p{Cc}/u.test(path)) return 'The path cannot hold line breaks, tabs or other control characters.';
  if (path.includes('\\')) return 'Use / between folders, not \\.';
  if (/^(\/|[a-z]:)/i.test(path))
    return 'The path is inside the destination, so it cannot start with / or a drive letter.';
  // Windows ignores spaces at the end of a name.
  if (parts.some((part) => part.trim() === '..')) return 'The path cannot go up a folder with “..”.';
  if (/^[.\s]*$/.test(parts.at(-1) ?? '')) return 'The path must end with a file’s name, such as failed.csv.';
  if (parts.some((part) => /^[.\s]*$/.test(part))) return 'Every folder in the path needs a name.';
  return null;
}

/** The path with names that Windows allows. A share or a server may be Windows, wherever Muster runs. */
export function portablePath(path: string): string {
  return path
    .split('/')
    .map((name) =>
      name
        .replace(/[<>:"|?*]/g, '_')
        .replace(/[. ]+$/, '')
        .replace(/^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?= *(\.|$))/i, '$1_'),
    )
    .join('/');
}
