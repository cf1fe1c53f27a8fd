import { useEffect, useState } from 'preact/hooks';

/** Takes a file that is dropped anywhere on the page. Returns whether one is being dragged over it. */
export function useDrop(onFile: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    function follow(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Before the editor, which would insert the file's bytes as text.
      event.stopPropagation();
      event.preventDefault();
      setOver(event.type === 'dragover');
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) onFile(file);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isOver;
}
