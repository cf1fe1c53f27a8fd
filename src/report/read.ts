import { FORMAT_VERSION, keyOf, nameOf, STATISTICS, type StatsLine } from './format';

export interface StatsFile {
  /** By `keyOf`. */
  shaders: Map<string, StatsLine>;
  faults: { line: number; message: string }[];
}

/** Reads one run's lines, or those of many that were concatenated. A shader that is repeated counts once. */
export function readStats(text: string): StatsFile {
  const { shaders, faults }: StatsFile = { shaders: new Map(), faults: [] };
  const firstLines = new Map<string, number>();
  for (const [index, row] of text.split(/\r\n?|\n/).entries()) {
    // Trimming also drops the byte-order marks that concatenation leaves in the middle.
    const json = row.trim();
    if (json === '') continue;
    const line = index + 1;
    const shader = parseLine(json);
    if (typeof shader === 'string') {
      faults.push({ line, message: shader });
      continue;
    }
    const key = keyOf(shader);
    const earlier = shaders.get(key);
    if (!earlier || earlier.error !== undefined) {
      shaders.set(key, shader);
      firstLines.set(key, line);
    } else if (shader.error === undefined) {
      const disputed = STATISTICS.find((name) => name in earlier && name in shader && earlier[name] !== shader[name]);
      if (disputed) {
        const other = `${earlier[disputed]} on line ${firstLines.get(key)}`;
        faults.push({ line, message: `${nameOf(shader)} has ${disputed} ${shader[disputed]} here, but ${other}` });
      } else shaders.set(key, { ...earlier, ...shader });
    }
  }
  return { shaders, faults };
}

/** The line, or what is wrong with it. */
function parseLine(json: string): StatsLine | string {
  let fields: Record<string, unknown>;
  try {
    fields = { ...JSON.parse(json) };
  } catch {
    return 'this is not a line of JSON in UTF-8, as sinter stats --json writes';
  }
  const { version = FORMAT_VERSION } = fields;
  if (!Number.isInteger(version) || Number(version) < 1) return "'version' must be a whole number from 1";
  if (Number(version) > FORMAT_VERSION)
    return `this has format version ${version}, and this Sinter reads up to ${FORMAT_VERSION}: update Sinter`;

  const hasFailed = 'error' in fields;
  const missing = (hasFailed ? ['file', 'gpu'] : ['file', 'entry', 'gpu']).find((name) => !(name in fields));
  if (missing) return `'${missing}' is missing`;
  const notText = ['file', 'entry', 'stage', 'gpu', 'error', 'variant', 'model', 'driver'].find(
    (name) => name in fields && typeof fields[name] !== 'string',
  );
  if (notText) return `'${notText}' must be a string`;
  const notTable = ['defines', 'overrides'].find((name) => name in fields && !isTable(fields[name]));
  if (notTable) return `'${notTable}' must be an object of plain values`;
  const notCount = ['wave_size', ...STATISTICS].find((name) => name in fields && !isCount(fields[name]));
  if (notCount) return `'${notCount}' must be a number from 0, not ${JSON.stringify(fields[notCount])}`;
  if (!hasFailed && !STATISTICS.some((name) => name in fields)) return 'this has neither statistics nor an error';
  if (fields.wave_size === 0) return "'wave_size' must not be 0";
  // The driver knows this GPU by its product's name.
  return { wave_size: 64, ...fields, gpu: fields.gpu === 'navi31' ? 'gfx1100' : fields.gpu } as StatsLine;
}

const isCount = (value: unknown): boolean => Number.isFinite(value) && Number(value) >= 0;

const isTable = (value: unknown): boolean =>
  value instanceof Object && !Array.isArray(value) && Object.values(value).every((entry) => !(entry instanceof Object));
