import { useState } from 'preact/hooks';
import { Tabs } from './controls';
import type { Focus } from './focus';
import { Header } from './header';
import { AssemblyPane } from './panes/assembly';
import { OutputPane } from './panes/output';
import { PassesPane } from './panes/passes';
import { PressurePane } from './panes/pressure';
import { ReflectionPane } from './panes/reflection';
import { SourcePane } from './panes/source';
import { TABS } from './state';
import { useLinkedState } from './use-linked-state';
import { useReport } from './use-report';

const TAB_PANES = { output: OutputPane, assembly: AssemblyPane, passes: PassesPane, reflection: ReflectionPane };

export function App() {
  const [notice, notify] = useState('');
  const [state, update] = useLinkedState(notify);
  const [report, isBusy] = useReport(state);

  const [focus, replaceFocus] = useState<Focus>({});
  const setFocus = (next: Focus) =>
    replaceFocus((last) => (last.line === next.line && last.pane === next.pane ? last : next));

  const props = { state, update, report, focus, setFocus };
  const TabPane = TAB_PANES[state.tab];
  return (
    <>
      <Header state={state} update={update} notice={notice} notify={notify} />
      <main aria-busy={isBusy} class={report?.isStale ? 'stale' : undefined}>
        <SourcePane {...props} />
        <section class="pane results" aria-label="Results">
          <Tabs label="Results" choices={TABS} value={state.tab} onChange={(tab) => update({ tab })}>
            <TabPane {...props} />
          </Tabs>
        </section>
        <PressurePane {...props} />
      </main>
    </>
  );
}
