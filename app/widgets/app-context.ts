import { createContext } from 'svelte';
import type { App } from '../state/app.svelte.ts';

/** A component calls `getApp` as it starts. The root component calls `setApp`. */
export const [getApp, setApp] = createContext<App>();
