// Run by the build: turns docs/ into the pages that Help opens.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';

const DOCS = 'docs';
const LINK_TO_PAGE = /^([\w-]+)\.md(?=#|$)/;

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link') token.href = token.href.replace(LINK_TO_PAGE, '$1.html');
  },
});

function readPages() {
  const listed = [...readFileSync('README.md', 'utf8').matchAll(/^\| \[.+?\]\(docs\/([\w-]+\.md)\)/gm)];
  const files = readdirSync(DOCS).filter((file) => file.endsWith('.md'));
  // In the order of the README's table, then any others.
  const ordered = new Set([...listed.map(([, file = '']) => file), ...files]);
  return [...ordered]
    .filter((file) => files.includes(file))
    .map((file) => {
      const text = readFileSync(join(DOCS, file), 'utf8');
      const title = markdown.parseInline(/^# (.+)/m.exec(text)?.[1] ?? file, { async: false });
      return { file: `${basename(file, '.md')}.html`, title, body: markdown.parse(text, { async: false }) };
    });
}

export function buildManual(folder: string): void {
  mkdirSync(folder, { recursive: true });
  cpSync(join(DOCS, 'images'), join(folder, 'images'), { recursive: true });
  cpSync('electron/manual/manual.css', join(folder, 'manual.css'));

  const pages = readPages();
  for (const page of pages) {
    const links = pages.map(
      ({ file, title }) =>
        `<a href="${file}"${file === page.file ? ' aria-current="page"' : ''}>${title}</a>`,
    );
    const html = `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<title>Muster manual</title>
<link rel="stylesheet" href="manual.css">
<nav aria-label="Pages">${links.join('\n')}</nav>
<main>${page.body}</main>
</html>
`;
    writeFileSync(join(folder, page.file), html);
    if (page === pages[0]) writeFileSync(join(folder, 'index.html'), html);
  }
}
