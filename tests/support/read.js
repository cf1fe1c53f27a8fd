// The readers alone, for the tests that look at the IR that they make.
import { Core } from '../../src/core/binding';
import { checkWith } from '../../src/driver/inspect';
import { readUnit } from '../../src/driver/unit';
import { GLSL_READER } from '../../src/glsl/reader';
import { decodeModule } from '../../src/ir/stream';
import { SPIRV_READER } from '../../src/spirv/reader';
import { WGSL_READER } from '../../src/wgsl/reader';
import { engine } from './passes.js';

/** Gives the unit, with a copy of its `module`. */
const readingWith =
  (reader) =>
  (source, options = {}) => {
    const core = new Core(engine);
    const unit = readUnit(core, reader, source, options);
    const module = decodeModule(core.save());
    core.release();
    return { ...unit, module };
  };

export const [readWgsl, readGlsl, readSpirv] = [WGSL_READER, GLSL_READER, SPIRV_READER].map(readingWith);

export const checkWgsl = (source, options = {}) => checkWith(engine, WGSL_READER, source, options);
