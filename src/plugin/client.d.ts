// Types for the imports that `sinter/plugin` serves. A pattern may have one star, so a query ends in `to` or `stage`.

declare module 'sinter:text' {
  const code: string;
  export default code;
  export const reflection: import('sinter').Reflection;
}

declare module 'sinter:words' {
  const code: Uint32Array<ArrayBuffer>;
  export default code;
  export const reflection: import('sinter').Reflection;
}

declare module '*.wgsl' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.wesl' {
  export { default, reflection } from 'sinter:text';
}
declare module '*?static' {
  export { default, reflection } from 'sinter:text';
}
declare module '*&static' {
  export { default, reflection } from 'sinter:text';
}
declare module '*?link' {
  /** For `link` of the package `wesl`. */
  const parameters: { rootModuleName: string; weslSrc: Record<string, string> };
  export default parameters;
}
declare module '*.vert' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.frag' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.comp' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.vs' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.fs' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.vsh' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.fsh' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.glsl' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.glslv' {
  export { default, reflection } from 'sinter:text';
}
declare module '*.glslf' {
  export { default, reflection } from 'sinter:text';
}
declare module '*to=wgsl' {
  export { default, reflection } from 'sinter:text';
}
declare module '*to=glsl' {
  export { default, reflection } from 'sinter:text';
}
declare module '*stage=vertex' {
  export { default, reflection } from 'sinter:text';
}
declare module '*stage=fragment' {
  export { default, reflection } from 'sinter:text';
}
declare module '*stage=compute' {
  export { default, reflection } from 'sinter:text';
}

declare module '*.spv' {
  export { default, reflection } from 'sinter:words';
}
declare module '*to=spirv' {
  export { default, reflection } from 'sinter:words';
}
