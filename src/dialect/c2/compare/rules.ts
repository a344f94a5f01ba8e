import type { ComparisonRules } from '../../comparison.ts';
import { stepKey } from '../pipeline.ts';
import { idScheme, isConclusive, pairByIdentity, pairWithinRun } from './identity.ts';
import { originOf } from './origin.ts';
import { canReplace, correspondingInputs } from './replacement.ts';
import { withoutRunDependence } from './significance.ts';
import { structure } from './structure.ts';
import { areOfDifferentVersions, inCommonTerms } from './versions.ts';

export const comparison: ComparisonRules = {
  ...structure,
  pairByIdentity,
  isConclusive,
  pairWithinRun,
  reusesIds: (phase) => idScheme(phase) !== 'serial' && phase.propertyNames.has('debug_idx'),
  // JDK 11 gives a node a new id when it renumbers, but keeps its `debug_idx`.
  serialNumberOf: (phase, row) => phase.property(row, 'debug_idx'),
  correspondingInputs,
  canReplace,
  originOf,
  withoutRunDependence,
  versions: { areOfDifferentVersions, inCommonTerms },
  titleKey: stepKey,
};
