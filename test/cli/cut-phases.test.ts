import { expect, test } from 'vitest';
import { sample } from '../dumps.ts';
import { endOfPhase, scratch, xmlOf } from '../node/scratch.ts';
import { javaDump } from '../read/bgv/graphs.ts';
import { jsonOf, runBuilt } from './built.ts';

/** saxpy up to the edges of phase 10, so that its nodes are there and its loop is not. */
function cutXml(lost = 0) {
  const xml = xmlOf('jdk25/saxpy');
  return scratch({ 'cut.xml': xml.subarray(0, xml.indexOf('<edges>', endOfPhase(xml, 9)) - lost) })('cut.xml');
}

const cutBgv = () => scratch({ 'cut.bgv': javaDump().slice(0, -40) })('cut.bgv');

test.each([
  ['XML', cutXml],
  ['BGV', cutBgv],
])('the loops and counts of a cut %s phase are unknown', (_, cut) => {
  const file = cut();
  expect(runBuilt('loops', file).stdout).toMatch(/only a part of a graph.*rest is unknown/);
  expect(jsonOf('loops', file).isPartial).toBe(true);
  expect(jsonOf('summary', file).compilations).toMatchObject([{ outcome: 'cut', counts: null, inLoops: null }]);
  expect(jsonOf('summary', file, '-p', '1').compilations[0].counts.nodes).toBeGreaterThan(0);
});

test('find does not say that the nodes went in a cut phase', () => {
  const file = cutXml();
  expect(runBuilt('find', file, 'has:loop').stdout).toMatch(/^ +10 +\? +Before Iter GVN 3 \(incomplete\)$/m);
  expect(runBuilt('find', file, 'has:loop', '-p', 'last').stdout).toContain('1 incomplete phase is unknown');
  expect(jsonOf('find', file, 'has:loop').partialPhases).toEqual([{ compilation: 1, phase: 10 }]);
});

test('no other command takes what a cut phase lacks for absent', () => {
  const file = cutXml();
  expect(runBuilt('loops', file, '-n', '104').stderr).toContain('Whether 104 Region is in a loop is unknown');
  expect(runBuilt('explain', file, '-n', '146').stdout).toMatch(/may see +unknown nodes/);
  expect(runBuilt('spills', file).stdout).toContain('is unknown');
  expect(jsonOf('history', file, '-p', '9', '-n', '104').events).toMatchObject([{ phase: 1 }, { phase: 4 }]);
  expect(jsonOf('summary', file, '--against', cutXml(9000)).changes).toMatchObject([{ findings: [{ kind: 'phase' }] }]);
});

test('a whole phase is not said to be partial', () => {
  expect(Object.keys(jsonOf('loops', sample('jdk25/fold.xml.gz')))).toEqual(['compilation', 'loops', 'warnings']);
});

test('diff takes nothing that a cut phase lacks for a change, and never calls it equal', () => {
  const file = cutXml();
  const whole = sample('jdk25/saxpy.xml.gz');
  const nothing = { added: [], removed: [], rewired: [], changed: [], isPartial: true };
  expect(jsonOf('diff', file, '--from', '9', '--to', '10')).toMatchObject(nothing);
  expect(jsonOf('diff', whole, file, '--from', '10', '--to', '10')).toMatchObject(nothing);
  expect(runBuilt('diff', file, '--from', '9', '--to', '10', '--exit-code')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Whether the phases differ is unknown'),
  });
  expect(runBuilt('diff', file).stdout).toMatch(/^ *10( +\?){5} +Before Iter GVN 3 \(incomplete\)$/m);
  expect(runBuilt('diff', whole, file).stdout).toMatch(
    /do not diverge before 10 .*\(incomplete\)\. The rest is unknown/,
  );
  expect(runBuilt('diff', whole, file, '--all', '--from', '10', '--exit-code').status).toBe(1);
});
