import { useEffect, useState } from 'preact/hooks';
import { Compiler } from './compiler';
import type { Shader } from './keeping/history';
import type { Report } from './report';

/** A compile that ends sooner shows no sign, which would only flicker. */
const SLOW_MS = 400;

interface Compiled {
  report: Report;
  shader: Shader;
}

/** The latest report on this shader, whether a newer one is on its way, and whether that is taking long. */
export function useReport(shader: Shader): { report?: Report; isBusy: boolean; isSlow: boolean } {
  const [compiled, setCompiled] = useState<Compiled>();
  const [compiler] = useState(
    () => new Compiler((report, shader) => setCompiled((last) => ({ shader, report: bridged(report, shader, last) }))),
  );
  useEffect(() => compiler.request(shader), [shader]);

  const isBusy = compiled?.shader !== shader;
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    const timer = isBusy ? setTimeout(setLate, SLOW_MS, true) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);

  return { report: compiled?.shader.id === shader.id ? compiled.report : undefined, isBusy, isSlow: isBusy && isLate };
}

/** Most keystrokes leave the shader broken for a moment. The last results stay meanwhile, so that nothing flickers. */
function bridged(report: Report, { id, state }: Shader, last: Compiled | undefined): Report {
  if (report.declared) return report;
  if (last?.shader.id !== id) return { ...report, isStale: true };
  const { source, diagnostics } = report;
  const isOnlyAnEdit = Object.entries(last.shader.state).every(
    ([key, value]) => key === 'source' || state[key as keyof typeof state] === value,
  );
  const hasResults = last.report.analysis.value ?? last.report.output.value;
  // The controls that follow from the declarations stay in any case.
  return isOnlyAnEdit && hasResults && diagnostics.length > 0
    ? { ...last.report, source, diagnostics, isStale: true }
    : { ...report, declared: last.report.declared, isStale: true };
}
