// Drives the explorer as a user does, for the browser tests, the bench and the pictures in the docs.
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { IS_FIREFOX } from './browser.ts';

/** Text as it was last painted on a canvas, with its middle in the window. */
export interface Painted {
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

type Recording = HTMLCanvasElement & { painted?: Painted[] };

/** Runs in the page. A picture starts with a rectangle that covers its canvas. */
const RECORD_TEXT = `
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (x, y, width, height) {
    if (width === this.canvas.width && height === this.canvas.height) this.canvas.painted = [];
    fillRect.call(this, x, y, width, height);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const middle = this.getTransform().transformPoint({ x: x + this.measureText(text).width / 2, y: y - 3 });
    const { left, top } = this.canvas.getBoundingClientRect();
    this.canvas.painted?.push({ text, x: left + middle.x / devicePixelRatio, y: top + middle.y / devicePixelRatio });
    fillText.call(this, text, x, y);
  };
`;

export class Driver {
  readonly page: Page;
  /** What the page threw or logged as an error. */
  readonly errors: string[] = [];
  readonly canvases: Locator;
  readonly inspector: Locator;

  constructor(page: Page) {
    this.page = page;
    this.canvases = page.getByRole('application');
    this.inspector = page.getByRole('region', { name: 'Inspector' });
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  static async open(browser: Browser, options: BrowserContextOptions = {}): Promise<Driver> {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      reducedMotion: 'reduce',
      ...options,
    });
    await context.addInitScript(RECORD_TEXT);
    return new Driver(await context.newPage());
  }

  async visit(url: string): Promise<void> {
    await this.page.goto(url);
    await this.canvases.first().waitFor();
    await this.settle();
  }

  /** Waits until what was asked for has been drawn and painted. */
  async settle(): Promise<void> {
    const frames = (): Promise<unknown> =>
      this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    await frames();
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
    await frames();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Presses a button, or with `role` anything else that has this name. */
  async click(name: string | RegExp, role: Parameters<Page['getByRole']>[0] = 'button'): Promise<void> {
    await this.page.getByRole(role, { name, exact: true }).first().click();
    await this.settle();
  }

  /** Opens a tool panel by its button, or from the menu of the other panels. */
  async openPanel(name: string): Promise<void> {
    const button = this.page.getByRole('tab', { name, exact: true });
    if ((await button.count()) === 0) {
      await this.click('More panels');
      await this.click(new RegExp(`^${name}\\b`), 'menuitem');
    } else if ((await button.getAttribute('aria-selected')) !== 'true') {
      await this.click(name, 'tab');
    }
    await this.page.getByRole('tabpanel', { name, exact: true }).waitFor();
  }

  async command(words: string): Promise<void> {
    await this.page.keyboard.press('Control+k');
    await this.page.getByPlaceholder('Type a command').fill(words);
    await this.page.getByRole('dialog').getByRole('option').first().click();
    await this.page.getByPlaceholder('Type a command').waitFor({ state: 'detached' });
    await this.settle();
  }

  /** Searches this phase, goes to the first match, and puts the focus on the graph. */
  async find(query: string): Promise<void> {
    const box = this.page.getByRole('textbox', { name: 'Search' });
    await box.fill(query);
    await box.press('Enter');
    await this.page
      .getByRole('search')
      .getByText(/^\d+\/\d/)
      .waitFor();
    await this.inspector.getByText(/^id:/).waitFor();
    await this.settle();
    await box.fill('');
    await this.page.locator('[data-focus=graph]').last().focus();
    await this.settle();
  }

  painted(canvas = 0): Promise<Painted[]> {
    return this.canvases.nth(canvas).evaluate((element: Recording) => element.painted ?? []);
  }

  async texts(canvas = 0): Promise<string[]> {
    return (await this.painted(canvas)).map(({ text }) => text);
  }

  async placeOf(text: string, canvas = 0): Promise<Painted> {
    const place = (await this.painted(canvas)).find((one) => one.text === text);
    if (!place) throw new Error(`"${text}" is not drawn. These are: ${(await this.texts(canvas)).join(', ')}`);
    return place;
  }

  async clickText(text: string, { canvas = 0, clickCount = 1 } = {}): Promise<void> {
    const { x, y } = await this.placeOf(text, canvas);
    await this.page.mouse.click(x, y, { clickCount });
    // Playwright gives Firefox each click by itself, so the browser never counts a second one.
    if (IS_FIREFOX && clickCount === 2)
      await this.canvases.nth(canvas).dispatchEvent('dblclick', { clientX: x, clientY: y });
    await this.settle();
  }
}
