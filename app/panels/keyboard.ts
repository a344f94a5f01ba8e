import { perform, type Action } from '../actions/action.ts';
import { openFiles } from '../actions/files.ts';
import { openPaste } from '../actions/paste.ts';
import type { App } from '../state/app.svelte.ts';

const NAMES = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['Escape', 'Esc'],
]);

/** The key as actions name it. Shift counts only where it does not already make another character. */
function nameOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isSymbol = key.length === 1 && !/[a-z]/i.test(key);
  // Many keyboards make brackets with AltGr, which also reads as Ctrl and Alt, or with Option.
  const isComposed = event.getModifierState('AltGraph') || (isSymbol && altKey);
  const modifiers = [
    (ctrlKey || metaKey) && !isComposed && 'Ctrl',
    altKey && !isComposed && 'Alt',
    shiftKey && !isSymbol && 'Shift',
  ];
  return [...modifiers.filter(Boolean), NAMES.get(key) ?? (key.length === 1 ? key.toUpperCase() : key)].join('+');
}

/** The keys with which a menu is opened or stepped through. All others are shortcuts while it has the focus. */
const MENU_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;

function isTyping(target: Element, key: string): boolean {
  if (target.matches('select')) return MENU_KEYS.test(key);
  return target.matches('textarea, input:not([type=checkbox], [type=radio], [type=color]), [contenteditable]');
}

/** Carries out the action that a key stands for, unless the element that has the focus has a use for it. */
export function handleKey(app: App, event: KeyboardEvent, actions: readonly Action[]): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.defaultPrevented || target.closest('[role=dialog], [role=menu]')) return;
  if (event.key === 'Escape' && target.matches('select, input')) {
    app.notices.dismissAll();
    return app.ui.focus('graph');
  }
  const name = nameOf(event);
  // Of the actions that share a key, the last one that is enabled is meant: Esc dismisses messages before it deselects.
  const bound = actions.filter(({ keys }) => keys?.includes(name));
  const action = bound.findLast(({ enabled }) => enabled?.(app) ?? true) ?? bound.at(0);
  if (!action || (isTyping(target, event.key) && !(action.anywhere && name.startsWith('Ctrl+')))) return;
  if (/^((Shift\+)?[←→↑↓]|Enter|Backspace)$/.test(name) && !target.matches('body, canvas')) return;
  if (name === 'Ctrl+C' && getSelection()?.isCollapsed === false) return;
  event.preventDefault();
  void perform(app, action);
}

/** Opens what is pasted anywhere but into a field or a dialog. */
export function handlePaste(app: App, event: ClipboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.defaultPrevented || target.closest('[role=dialog], [contenteditable]') || isTyping(target, '[')) return;
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData('text/plain') ?? '';
  if (files.length === 0 && text.trim() === '') return;
  event.preventDefault();
  void perform(app, {
    run: () => (text.includes('===') || files.length === 0 ? openPaste(app, text) : openFiles(app, files)),
  });
}
