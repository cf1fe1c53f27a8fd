import { Opcode } from '../../assembly/amd/shared/opcodes';
import { Phase } from '../../assembly/amd/shared/phases';
import { mapEntryPoints } from '../../src/amd/entry-points';
import { runPhases } from '../../src/amd/pipeline';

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
