// Prints where each member of a shader's structs lies, and the padding: deno run --allow-read layouts.ts FILE
import { reflect, ShaderError } from 'sinter/check';

const [file = new URL('../lighting.wgsl', import.meta.url)] = Deno.args;

try {
  for (const { name, size, members = [] } of reflect(await Deno.readTextFile(file)).structs) {
    const padding = members.reduce((rest, member) => rest - member.type.size, size);
    console.log(`${name}: ${size} bytes, ${padding} of them padding`);
    for (const { offset, name, type } of members) console.log(`${String(offset).padStart(6)}  ${name}: ${type.name}`);
  }
} catch (error) {
  if (!(error instanceof ShaderError)) throw error;
  console.error(`${file}:${error.message}`);
  Deno.exit(1);
}
