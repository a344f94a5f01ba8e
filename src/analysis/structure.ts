import { buildStructure, type Structure } from '../diagram/outline/structure.ts';
import { positionsIn } from '../dialect/phase-positions.ts';
import type { Phase } from '../model/phase.ts';
import type { LoadedPhase } from './loaded-phase.ts';
import { loopPositionsIn } from './loop-positions.ts';

const structures = new WeakMap<Phase, Structure>();

/** The order of a phase's blocks and the inlined method of each node, by which the phase is folded. */
export async function structureOf(loaded: LoadedPhase): Promise<Structure> {
  const { dialect, phase, compilation, ref } = loaded;
  const known = structures.get(phase);
  if (known) return known;
  const positions = await positionsIn(dialect, compilation, ref.phase);
  const structure = buildStructure(
    dialect,
    phase,
    positions,
    await compilation.readMethod(),
    await loopPositionsIn(loaded),
  );
  structures.set(phase, structure);
  return structure;
}
