import type { Format } from './format.ts';
import { igvXml } from './igv-xml/format.ts';

/** Every format that can be read. Where two are equally sure of a file, the earlier one reads it. */
export const FORMATS: readonly Format[] = [igvXml];
