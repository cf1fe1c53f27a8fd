import { rulesOf } from './rules.js';

export const ASSEMBLY = {
  scopeName: 'source.amdgpu',
  patterns: rulesOf('amdgpu', [
    ['comment.line', '(?:;|//).*'],
    ['entity.name.section', String.raw`^[\w.]+:`],
    [['support.type'], String.raw`^\s*(s_\w+)`],
    [['entity.name.function'], String.raw`(?:^|::)\s*(v_\w+)`],
    [['keyword.control'], String.raw`^\s*([a-z]\w+)`],
    ['variable.other', String.raw`\b(?:[vs](?:\d+\b|\[\d+:\d+\])|(?:vcc|exec)(?:_lo|_hi)?\b|m0\b)`],
    ['constant.numeric', String.raw`\b(?:0x\h+|\d+(?:\.\d+)?)\b`],
  ]),
};
