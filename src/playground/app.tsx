import { useReducer, useState } from 'preact/hooks';
import { Tabs } from './controls';
import { stateOfFile } from './files';
import { type Focus, type Move, moved } from './focus';
import { Header } from './header';
import { Desk } from './keeping/desk';
import { AssemblyPane } from './panes/assembly';
import { OutputPane } from './panes/output';
import { PassesPane } from './panes/passes';
import { PressurePane } from './panes/pressure';
import { ReflectionPane } from './panes/reflection';
import { SourcePane } from './panes/source';
import { TABS } from './state';
import { useDrop } from './use-drop';
import { useNotice } from './use-notice';
import { useReport } from './use-report';

const TAB_PANES = { output: OutputPane, assembly: AssemblyPane, passes: PassesPane, reflection: ReflectionPane };

export function App() {
  const [notice, notify] = useNotice();
  const [, show] = useState<unknown>();
  const [desk] = useState(() => new Desk({ show, notify }));
  const { shader, update } = desk;
  const { id, state } = shader;
  const { report, isBusy, isSlow } = useReport(shader);

  async function openFiles([file, ...others]: File[]) {
    if (!file) return;
    try {
      desk.open(await stateOfFile(file, desk.shader.state));
      if (others.length > 0) notify(`One file opens at a time. This is ${file.name}.`);
    } catch (error) {
      notify((error as Error).message);
    }
  }
  const isDropping = useDrop(openFiles);

  // Lines mean nothing in another shader.
  const [focused, moveFocus] = useReducer<{ id: string; focus: Focus }, Move>(
    (last, move) => {
      const focus = moved(last.id === id ? last.focus : {}, move);
      return focus === last.focus ? last : { id, focus };
    },
    { id, focus: {} },
  );
  const focus = focused.id === id ? focused.focus : {};

  const props = { state, update, report, isBusy, notify, focus, moveFocus };
  const TabPane = TAB_PANES[state.tab];
  return (
    <>
      <Header desk={desk} notice={notice} notify={notify} openFiles={openFiles} />
      <main aria-busy={isBusy} class={report?.isStale || isSlow ? 'stale' : undefined}>
        <SourcePane {...props} desk={desk} />
        <section class="pane results" aria-label="Results">
          <Tabs label="Results" choices={TABS} value={state.tab} onChange={(tab) => update({ tab })}>
            <TabPane key={id} {...props} />
          </Tabs>
          {isSlow && (
            <label class="busy">
              Compiling… <progress />
            </label>
          )}
        </section>
        <PressurePane {...props} />
      </main>
      {isDropping && <p class="drop">Drop a WGSL, GLSL or SPIR-V file to open it</p>}
    </>
  );
}
