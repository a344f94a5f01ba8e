import { bgv } from './bgv/format.ts';
import type { Format } from './format.ts';
import { igvXml } from './igv-xml/format.ts';
import { jfr } from './jfr/format.ts';
import { nodeText } from './node-text/format.ts';
import { valueBasedLog } from './value-based-log/format.ts';

/** Every format that can be read. Where two are equally sure of a file, the earlier one reads it. */
export const FORMATS: readonly Format[] = [igvXml, bgv, jfr, nodeText, valueBasedLog];
