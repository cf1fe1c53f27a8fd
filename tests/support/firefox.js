// Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi.
import puppeteer from 'puppeteer-core';
import { onPath } from './browser.js';

export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: onPath('firefox-esr', 'SINTER_FIREFOX'),
    defaultViewport: { width: 1400, height: 900 },
    timeout: 120_000,
  });
