// Stands in for the parts of Node that the project model imports, and that serve only to run a workspace's code.

function absent(): never {
  throw new Error('this needs Node');
}

export { absent as createRequire, absent as fileURLToPath, absent as pathToFileURL, absent as resolve };

export const homedir = (): string => '/';
