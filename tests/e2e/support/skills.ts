// Skills for the stand-in marketplace.

const front = (name: string, description: string) => `---\nname: ${name}\ndescription: ${description}\n---\n`;

export const plainSkill = (name: string, description = `About ${name}`) =>
  `${front(name, description)}\nDo it well.\n`;

const ABOUT_PDF =
  "Read PDF files, pull out their tables and fill in their forms. Use whenever a task names a PDF.";

export const PDF_INSTRUCTIONS = `${front("pdf-tools", ABOUT_PDF)}
# PDF tools

Work on a copy, never on the user's only file.

## Reading

1. Run \`scripts/extract.sh FILE\` to get the text.
2. Keep tables as Markdown tables.
3. Say which pages had no text.

## Forms

Read \`references/forms.md\` first.
Leave a field empty rather than guess its value.
Flatten the form when you are done.

## Limits

Files of up to 50 pages are read at once.
Ask before opening one that has a password.
`;

export const PDF_FILES = {
  "SKILL.md": PDF_INSTRUCTIONS,
  "scripts/extract.sh": { text: '#!/bin/sh\nset -eu\npdftotext -layout "$1" -\n', executable: true },
  "references/forms.md": "# Forms\n\nA field has a name, a kind and a value.\n",
  "assets/blank.pdf": { zeros: 4200 },
};

const OTHERS = {
  "release-notes": "Turn the commits since the last tag into notes that a user can act on.",
  "sql-review":
    "Check a migration for locks, missing indexes and steps that cannot be undone, before it runs in production.",
  "flaky-tests": "Find out why a test fails one time in ten.",
  accessibility: "Walk a page by keyboard and screen reader, and fix what gets in the way.",
};

/** `pdf-tools`, a few more, and enough filler for three pages. */
export function stock(market) {
  market.publish({
    slug: "pdf-tools",
    files: PDF_FILES,
    entry: { description: ABOUT_PDF, author: "acme", stars: 12_840 },
  });
  for (const [index, [slug, description]] of Object.entries(OTHERS).entries())
    market.publish({ slug, entry: { description, author: "acme", stars: 3100 >> index } });
  for (let n = 1; n <= 100; n++) market.publish({ slug: `sample-${n}`, entry: { author: "acme" } });
}
