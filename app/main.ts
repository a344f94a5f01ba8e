import { mount } from 'svelte';
import { browserEnvironment } from './browser/environment.ts';
import { addFont } from './canvas/font.ts';
import Explorer from './panels/Explorer.svelte';
import { createApp } from './state/app.svelte.ts';
import './style.css';

const environment = browserEnvironment();
const app = createApp(environment);

// A canvas does not repaint when a font arrives, so the font is loaded before anything is shown.
void environment.font
  .then(addFont)
  .then(() => mount(Explorer, { target: document.getElementById('app') ?? document.body, props: { app } }));
