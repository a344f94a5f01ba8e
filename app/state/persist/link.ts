import * as v from 'valibot';
import {
  DEFAULT_FILTERS,
  newTabState,
  switchesFor,
  TabStateSchema,
  type FilterSwitch,
  type NodeRef,
  type TabState,
} from '../../../src/workspace/tab-state.ts';
import type { ViewIdentity } from '../view-identity.ts';

/** A view as a URL's fragment. docs/explorer.md describes the parameters; `v` is the form's version. */

const VERSION = '1';

/** The files of a link that do not come from the command. */
export interface LinkedFiles {
  /** The names of the files, where the user opened them in the page. */
  readonly dump?: string;
  /** The ids of those files. Links of the first release have only the names. */
  readonly files?: readonly string[];
  /** The ids of the runs that were added to compare with. */
  readonly added?: readonly string[];
}

export interface ViewLink extends LinkedFiles {
  /** It is absent where no tab was open. */
  readonly view?: TabState;
  /** What the view's compilation and phase were. */
  readonly of?: ViewIdentity;
  /** What the compilation that it is compared with was. */
  readonly otherOf?: ViewIdentity;
}

/** The parameters that are no part of a view. */
const FILE_PARAMETERS = ['v', 'dump', 'files', 'added'];

function identityToText(identity: ViewIdentity | undefined): string | undefined {
  return identity && [identity.run, identity.method, identity.title].filter(Boolean).join('.');
}

function identityFromText(text: string | null): ViewIdentity | undefined {
  const [run, method, title = ''] = text?.split('.') ?? [];
  return run && method ? { run, method, title } : undefined;
}

/** `3:12,13;4:7` is ids 12 and 13 of phase 3 and id 7 of phase 4. Another compilation's phase is `2.1@3`. */
function refsToText(refs: readonly NodeRef[], home: string): string {
  const groups: [place: string, ids: string[]][] = [];
  for (const { compilation, phase, id } of refs) {
    const place = compilation === home ? `${phase}` : `${compilation}@${phase}`;
    if (groups.at(-1)?.[0] !== place) groups.push([place, []]);
    groups.at(-1)?.[1].push(encodeURIComponent(id));
  }
  return groups.map(([place, ids]) => `${place}:${ids.join(',')}`).join(';');
}

function refsFromText(text: string, home: string): NodeRef[] {
  return text.split(';').flatMap((group) => {
    if (group === '') return [];
    const [place, ids = ''] = group.split(':');
    const [phase, compilation = home] = place.split('@').reverse();
    return ids.split(',').map((id) => ({ compilation, phase: Number(phase), id: decodeURIComponent(id) }));
  });
}

/** `loop:3:12;-cold:3:40` opens the loop whose head is node 12 of phase 3, and closes the cold path of node 40. */
function groupsToText(groups: TabState['groups'], home: string): string {
  return groups.map(({ tag, node, open }) => `${open ? '' : '-'}${tag}:${refsToText([node], home)}`).join(';');
}

function groupsFromText(text: string, home: string): TabState['groups'] {
  return text
    .split(';')
    .filter(Boolean)
    .map((entry) => {
      const [, minus, tag, ref = ''] = /^(-?)([^:]+):(.*)$/.exec(entry) ?? [];
      return { tag, node: refsFromText(ref, home)[0], open: !minus };
    });
}

/** Only built-in filters are in a link, both ways, so that a link never runs a script. */
export function builtInsOn(filters: readonly FilterSwitch[]): string[] {
  return filters.filter(({ id, on }) => on && DEFAULT_FILTERS.some((known) => known.id === id)).map(({ id }) => id);
}

function switchesWith(ids: readonly string[]): FilterSwitch[] {
  const on = builtInsOn([...new Set(ids)].map((id) => ({ id, on: true })));
  let next = 0;
  return DEFAULT_FILTERS.map(({ id }) => (on.includes(id) ? { id: on[next++], on: true } : { id, on: false }));
}

function parametersOf(view: TabState): Record<string, string | false | null | undefined> {
  const { compilation, comparison } = view;
  const refs = (list: readonly NodeRef[]): string | false => list.length > 0 && refsToText(list, compilation);
  const filters = builtInsOn(switchesFor(view.filters, [])).join(',');
  return {
    c: compilation,
    p: String(view.phase),
    from: comparison && String(comparison.phase ?? 'auto'),
    other: comparison?.compilation,
    side: comparison?.sideBySide && '1',
    changes: comparison?.onlyChanges && '1',
    bookkeeping: comparison?.bookkeeping && '1',
    view: view.view !== 'sea' && view.view,
    raw: view.raw && '1',
    engine: view.engine,
    text: view.template,
    filters: filters !== builtInsOn(DEFAULT_FILTERS).join(',') && filters,
    select: refs(view.selection),
    only: view.only && refsToText(view.only, compilation),
    hide: refs(view.hidden),
    reveal: refs(view.revealed),
    fold: view.folds?.join(','),
    groups: view.groups.length > 0 && groupsToText(view.groups, compilation),
  };
}

export function toFragment({ view, dump, files, added, of, otherOf }: ViewLink): string {
  const parameters = {
    v: VERSION,
    dump,
    ...(view && parametersOf(view)),
    of: identityToText(of),
    otherOf: identityToText(otherOf),
    files: files?.join(',') || undefined,
    added: added?.join(',') || undefined,
  };
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  return `#${new URLSearchParams(given).toString().replace(/%(3A|2C|3B|40)/g, decodeURIComponent)}`;
}

/** Undefined where there is no link, and a reason where there is one that cannot be used. */
export function fromFragment(fragment: string, defaultTemplate: string): ViewLink | string | undefined {
  const parameters = new URLSearchParams(fragment.replace(/^#/, ''));
  if (parameters.size === 0) return undefined;
  if ((parameters.get('v') ?? VERSION) !== VERSION)
    return 'This link was made by a newer idealscope, so its view is not restored.';
  try {
    const hasView = [...parameters.keys()].some((name) => !FILE_PARAMETERS.includes(name));
    return {
      view: hasView ? v.parse(TabStateSchema, viewFrom(parameters, defaultTemplate)) : undefined,
      dump: parameters.get('dump') ?? undefined,
      files: parameters.get('files')?.split(','),
      added: parameters.get('added')?.split(','),
      of: identityFromText(parameters.get('of')),
      otherOf: identityFromText(parameters.get('otherOf')),
    };
  } catch {
    return 'This link is damaged, so its view is not restored.';
  }
}

function viewFrom(parameters: URLSearchParams, defaultTemplate: string): unknown {
  const compilation = parameters.get('c') ?? '1';
  const refs = (name: string): NodeRef[] => refsFromText(parameters.get(name) ?? '', compilation);
  const from = parameters.get('from');
  const filters = parameters.get('filters');
  const flag = (name: string): boolean => parameters.get(name) === '1';
  return {
    ...newTabState({ compilation, phase: Number(parameters.get('p') ?? 1) }, parameters.get('text') ?? defaultTemplate),
    comparison:
      from === null
        ? null
        : {
            compilation: parameters.get('other'),
            phase: from === 'auto' ? null : Number(from),
            sideBySide: flag('side'),
            onlyChanges: flag('changes'),
            bookkeeping: flag('bookkeeping'),
          },
    view: parameters.get('view') ?? 'sea',
    raw: flag('raw'),
    engine: parameters.get('engine'),
    ...(filters !== null && { filters: switchesWith(filters.split(',')) }),
    selection: refs('select'),
    only: parameters.has('only') ? refs('only') : null,
    hidden: refs('hide'),
    revealed: refs('reveal'),
    folds: parameters.get('fold')?.split(',').filter(Boolean),
    groups: groupsFromText(parameters.get('groups') ?? '', compilation),
  };
}
