// Each shader that a tab has shown is an entry of its history, so a reload, Back and Forward all return to it.
import * as v from 'valibot';
import { StateSchema } from '../state';
import { fragmentOf } from './link';
import { attempt, read, remove, write } from './stored';

const ShaderSchema = v.object({
  /** It stays while the shader is edited, and changes when another takes its place. */
  id: v.string(),
  state: StateSchema,
  /** The key of its draft, once the user has typed in it. */
  draft: v.optional(v.string()),
  /** The browser would not store that draft. */
  isUnsaved: v.optional(v.boolean()),
});

export type Shader = v.InferOutput<typeof ShaderSchema>;

/** The shader of the current entry, unless the tab has just come to it by a link. */
export function shaderInHistory(): Shader | undefined {
  const { success, output } = v.safeParse(ShaderSchema, history.state);
  return success ? (read('sessionStorage', output.id, ShaderSchema) ?? output) : undefined;
}

/** Browsers limit how often history may change, so each keystroke goes here. Returns whether there was room. */
export function saveInSession(shader: Shader): boolean {
  if (write('sessionStorage', shader.id, shader)) return true;
  // An older copy would hide the one in history.
  remove('sessionStorage', shader.id);
  return false;
}

/** Returns whether the address is now a link to the shader. */
export function saveInHistory(shader: Shader, how: 'pushState' | 'replaceState' = 'replaceState'): boolean {
  const fragment = fragmentOf(shader.state);
  // A browser throws if history changes too often, or gets too much. The draft is there for that.
  attempt(() => history[how](shader, '', location.pathname + location.search + (fragment ? `#${fragment}` : '')));
  return fragment !== undefined;
}
