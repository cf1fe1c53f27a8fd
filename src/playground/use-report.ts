import { useEffect, useState } from 'preact/hooks';
import { Compiler } from './compiler';
import type { Report } from './report';
import type { State } from './state';

interface Compiled {
  report: Report;
  state: State;
}

/** The latest report, and whether a newer one is on its way. */
export function useReport(state: State): [report: Report | undefined, isBusy: boolean] {
  const [compiled, setCompiled] = useState<Compiled>();
  const [compiler] = useState(
    () => new Compiler((report, state) => setCompiled((last) => ({ state, report: bridged({ report, state }, last) }))),
  );
  useEffect(() => compiler.request(state), [state]);
  return [compiled?.report, compiled?.state !== state];
}

/** Most keystrokes leave the shader broken for a moment. The last results stay meanwhile, so that nothing flickers. */
function bridged({ report, state }: Compiled, last: Compiled | undefined): Report {
  const { source, diagnostics, declared } = report;
  if (declared || diagnostics.length === 0 || !last?.report.declared) return report;
  const isOnlyAnEdit = Object.entries(state).every(
    ([key, value]) => key === 'source' || last.state[key as keyof State] === value,
  );
  return isOnlyAnEdit ? { ...last.report, source, diagnostics, isStale: true } : report;
}
