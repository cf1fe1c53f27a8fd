// Imported before all else, this has Dawn and Vulkan run on Mesa's lavapipe, which has numbers of every width.
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { fileURLToPath } from 'node:url';

const INSTALLED = new URL(`../../build/lavapipe/share/vulkan/icd.d/lvp_icd.${machine()}.json`, import.meta.url);
const driver = process.env.SINTER_LAVAPIPE ?? fileURLToPath(INSTALLED);

if (!existsSync(driver)) throw new Error(`${driver} is missing: run .ci/install-lavapipe or set SINTER_LAVAPIPE`);
process.env.SINTER_VULKAN_DRIVER = driver;
// No shader is run twice, so a cache would only fill the disk.
process.env.MESA_SHADER_CACHE_DISABLE = 'true';
