// Seeded GLSL ES 1.00 and 3.00 fragment shaders that WebGL accepts, that end soon, and that have one right picture.
import { Random } from '../../random.js';
import { code, named } from '../tree.js';
import { BOOL, F32, I32 } from '../types.js';
import { GlslShaderGenerator } from './shader.js';
import { STATEMENTS } from './statements.js';

/** The side of the target. Each pixel takes its own way through the program. */
export const SIZE = 4;

const STRIDE = '#define STRIDE(d) (d)';

/** Chromium runs a discarded pixel on, though GLSL ends it. This has the same picture, and ends there too. */
export const endingInWebGl = (source) => source.replace(STRIDE, '#define STRIDE(d) max(d, 1)');

export function generateFragment(seed) {
  const random = new Random(seed);
  return new FragmentGenerator(random, random.chance(0.35) ? 100 : 300).program();
}

class FragmentGenerator extends GlslShaderGenerator {
  hasBarriers = false;
  colour = this.version > 100 ? 'colour' : this.random.pick(['gl_FragColor', 'gl_FragColor', 'gl_FragData[0]']);
  weights = this.leaning([...STATEMENTS, [1.2, 'discard'], [0.6, 'guardedLoop', true], [0.6, 'tint']]);

  head() {
    return `${this.version > 100 ? '#version 300 es\n' : ''}precision highp float;\nprecision highp int;`;
  }

  interface() {
    this.scope.declare({ text: 'pixel', type: I32 });
    return [
      ...this.uniforms(this.version > 100 && this.random.chance(0.5) && 'std140'),
      named('', this.version > 100 ? 'out vec4 colour;' : ''),
      named('', 'int pixel;'),
      named('STRIDE', STRIDE),
      named('clip', 'void clip(bool isOut) { if (isOut) discard; }'),
      named('kill', 'void kill() { discard; }'),
    ];
  }

  prologue() {
    return `pixel = int(gl_FragCoord.x) + ${SIZE} * int(gl_FragCoord.y);\n${this.colour} = vec4(0, 0, 0, 1);\n`;
  }

  whereabouts() {
    return 'pixel - 5';
  }

  epilogue() {
    return `${this.colour}.xy = vec2(${this.version > 100 ? 'hash >> 16, hash & 65535u' : 'hash'});\n`;
  }

  tint() {
    return !this.scope.flow.isPure && code`${this.colour}.z += ${this.expression(F32, this.want())};`;
  }

  discardIf(test) {
    return this.random.pick([code`if (${test}) discard;`, code`clip(${test});`, code`if (${test}) kill();`]);
  }

  /** It spares most pixels, since one that is discarded shows nothing more. */
  discard() {
    if (this.scope.flow.isPure) return undefined;
    const chosen = `pixel / 2 == ${this.random.between(0, SIZE ** 2 / 2 - 1)}`;
    return this.discardIf(code`${chosen} && ${this.expression(BOOL, this.want())}`);
  }

  /** A loop that would never end for the pixels that are discarded, before it or within it. */
  guardedLoop() {
    if (this.version === 100 || this.scope.flow.isPure) return undefined;
    const [stride, i] = [this.freshName('d'), this.freshName('k')];
    const start = code`int ${stride} = (pixel + ${this.expression(I32, { size: 1 })}) & 7;`;
    const guard = code`${this.discardIf(`${stride} == 0`)}\n`;
    const [before, within] = this.random.shuffled([guard, '']);
    const body = this.block(this.loopFlow(false), 0.1);
    return code`${start}\n${before}for (int ${i} = 0; ${i} < 5; ${i} += STRIDE(${stride})) {\n${within}NOTE(${i});\n${body}\n}`;
  }
}
