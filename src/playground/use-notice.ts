import { useEffect, useState } from 'preact/hooks';

const NOTICE_MS = 8000;

/** A passing message, and the way to show another. */
export function useNotice(): [notice: string, notify: (text: string) => void] {
  // An object, so that the same words said again get their whole time.
  const [notice, setNotice] = useState({ text: '' });
  useEffect(() => {
    const timer = notice.text ? setTimeout(setNotice, NOTICE_MS, { text: '' }) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return [notice.text, (text) => setNotice({ text })];
}
