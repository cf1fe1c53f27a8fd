import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** `variable` is the setting that names the program instead. */
export function onPath(name, variable) {
  if (process.env[variable]) return process.env[variable];
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!path) throw new Error(`${name} is not on PATH: install it or set ${variable}`);
  return path;
}

/** A WebGPU canvas reaches the screen only if the compositor is on the same driver. */
export const ONE_DRIVER = ['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];

export const launchBrowser = (flags = []) =>
  chromium.launch({
    executablePath: onPath('chromium', 'SINTER_CHROMIUM'),
    args: [
      '--enable-unsafe-webgpu',
      ...flags,
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });

/** Opens a page in Chromium, served from loopback with these scripts, by path, beside it. */
export async function openPage(scripts, flags) {
  const files = { '/': '<!doctype html>', ...scripts };
  const server = createServer(({ url }, response) => {
    const type = url === '/' ? 'text/html' : 'text/javascript';
    response.writeHead(url in files ? 200 : 404, { 'content-type': `${type}; charset=utf-8` }).end(files[url]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchBrowser(flags);
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { page, close };
}
