// Succeeds if `prepare` can be skipped. Inside a checkout, npm runs it on every `npx sinter`, which must not rebuild.
import { existsSync } from 'node:fs';

process.exitCode = process.env.npm_command === 'exec' && existsSync('dist/cli.js') ? 0 : 1;
