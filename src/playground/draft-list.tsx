import { useRef, useState } from 'preact/hooks';
import type { Desk } from './keeping/desk';
import { allDrafts, type Draft, deleteDraft, draftAt, saveDraft } from './keeping/drafts';
import { LANGUAGES } from './state';

const MAX_TITLE_LENGTH = 100;

/** A menu of the drafts. One that is deleted keeps its row while the menu is open, and can be restored. */
export function DraftList({ desk }: { desk: Desk }) {
  const menu = useRef<HTMLDivElement>(null);
  const [drafts, setDrafts] = useState<(Draft & { isDeleted?: boolean })[]>([]);

  function open({ key, state }: Draft) {
    menu.current?.hidePopover();
    desk.open(draftAt(key)?.state ?? state, key);
  }

  function toggle({ isDeleted, ...listed }: (typeof drafts)[number]) {
    // Another tab may have added to it since it was listed.
    const draft = draftAt(listed.key) ?? listed;
    if (!isDeleted) {
      deleteDraft(draft.key);
      desk.retrySaving();
    } else if (!saveDraft(draft)) return;
    setDrafts(drafts.map((each) => (each.key === draft.key ? { ...draft, isDeleted: !isDeleted } : each)));
  }

  return (
    <>
      <button type="button" popovertarget="drafts" onClick={() => setDrafts(allDrafts())}>
        Drafts
      </button>
      <div ref={menu} id="drafts" popover="auto">
        <p>Each shader that you type in is kept here, in this browser.</p>
        <ul aria-label="Drafts">
          {drafts.map((draft) => (
            <li key={draft.key}>
              <button type="button" class="draft" disabled={draft.isDeleted} onClick={() => open(draft)}>
                <code>{titleOf(draft)}</code>
                <small>{detailsOf(draft)}</small>
              </button>
              <button type="button" onClick={() => toggle(draft)}>
                {draft.isDeleted ? 'Restore' : 'Delete'}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

/** The first line that tells one shader from another. */
const titleOf = ({ state: { source } }: Draft): string =>
  (/^[ \t]*(?!#|precision\b|enable\b|@\w+\s*$)\w*\S.*/m.exec(source)?.[0] ?? source).trim().slice(0, MAX_TITLE_LENGTH);

function detailsOf({ state: { source, language }, savedAt }: Draft): string {
  const { length } = source.trimEnd().split('\n');
  const time = new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  return `${LANGUAGES[language]}, ${length} ${length === 1 ? 'line' : 'lines'}, ${time}`;
}
