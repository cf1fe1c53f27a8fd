import { useEffect, useState } from 'preact/hooks';

/** Takes the files that are dropped anywhere on the page. Returns whether one is being dragged over it. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Before the editor, which would insert the file's bytes as text.
      event.stopPropagation();
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isOver;
}
