// Has the core read GLSL for an editor.

import { Takes } from '../../../assembly/shared/reading';
import { Kind, Type } from '../../../assembly/shared/types';
import type { Core } from '../../core/binding';
import { nameOfType } from '../../glsl/fillers';
import { GlslReading } from '../../glsl/reading';
import { Setting } from '../../glsl/setting';
import { stageOf } from '../../glsl/stage';
import { decodeTables } from '../../ir/stream';
import type { CheckOptions } from '../../text/source-options';
import { finishes } from '../core';
import { Types } from '../types';

/** The preprocessor is helped past so many errors. */
const MOST_FAULTS = 64;

const LIBRARY_VERSION = 300;

/** Whether there are notes, which there are not for a `#version` that the reader refuses. */
export function readForEditor(core: Core, source: string, given: CheckOptions): boolean {
  // What the text still includes could not be found.
  const options = { ...given, takes: Takes.Everything, include: () => '' };
  let isRead = false;
  new GlslReading(core, source, options, new Setting(), stageOf(given) ? 0 : LIBRARY_VERSION).run(() => {
    for (let faults = 0; faults < MOST_FAULTS && !finishes(core, 'preprocess'); faults++) finishes(core, 'passFault');
    finishes(core, 'takeNotes');
    isRead = true;
  });
  return isRead;
}

/** `float[2] x` is written `float x[2]`. */
export const declared = (name: string, type: string): string => type.replace(/\[|$/, ` ${name}$&`).trimEnd();

export function typesIn(core: Core): Types {
  const table = decodeTables(core.tables()).types;
  const spelled = new Map<Type, string>();
  // Only the core can name these, and it is not kept.
  for (const [i, { kind }] of table.rows.entries())
    if (kind === Kind.Carried) spelled.set(Type.FirstInTable + i, nameOfType(core, table, Type.FirstInTable + i));
  const spell = (type: Type): string => {
    const info = table.get(type);
    if (info.kind === Kind.Array) return spell(info.element).replace(/\[|$/, `[${info.length || ''}]$&`);
    // The table numbers the structs that share a name.
    return spelled.get(type) ?? types.structIn(type)?.name ?? nameOfType(core, table, type);
  };
  const types: Types = new Types(table, spell, declared, ['xyzw', 'rgba', 'stpq']);
  return types;
}
