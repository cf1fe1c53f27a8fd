import { Gpu } from '../../assembly/amd/shared/machine';
import { Opcode } from '../../assembly/amd/shared/opcodes';
import { Sinking } from '../../assembly/amd/shared/passes';
import { Phase } from '../../assembly/amd/shared/phases';
import { Backend } from '../../src/amd/backend';
import { mapEntryPoints } from '../../src/amd/entry-points';
import { AMD_PASSES, runPhases } from '../../src/amd/pipeline';
import { Session } from '../../src/driver/session';
import { decodeModule } from '../../src/ir/stream';
import { VULKAN } from '../../src/pipeline/capabilities';
import { encodeModule } from './ir/encode';

/** The machine program of each entry point, verified after every step up to `lastPhase`. */
export function compileForAmd(source, options = {}, lastPhase = Phase.Select) {
  const verified = { verify: true, ...options };
  return mapEntryPoints(source, verified, (backend) => {
    runPhases(backend, Phase.Select, lastPhase, verified);
    return backend.program();
  });
}

export const mnemonicsOf = ({ blocks }) =>
  blocks.flatMap(({ instructions }) => instructions.map(({ opcode }) => Opcode[opcode]));

/** Runs some of the back end's passes, with the verifier on, on a module of one function. */
export function runAmdPasses(module, names) {
  const unit = { source: '' };
  const backend = Object.assign(new Backend(), { unit });
  backend.load(encodeModule(module));
  const session = new Session(backend, AMD_PASSES, {}, [unit], { verify: true });
  session.start({ target: VULKAN, level: 'speed' });
  backend.aim(0, { gpu: Gpu.Navi21, waveSize: 64, sinking: Sinking.On });
  const changed = session.passes.runAll(names);
  const result = { module: decodeModule(backend.save()), changed };
  backend.release();
  return result;
}
