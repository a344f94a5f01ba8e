import { expect, test } from 'vitest';
import { withoutRunDependence } from '../../../src/dialect/c2/compare/significance.ts';

const constant = (value: number) => withoutRunDependence(`#long:${value}`);

test.each([
  ['x86-64 Linux', 0x7f3a_1c40_0000, 0x7f81_5d20_0000],
  ['aarch64 Linux', 0xffff_8c3e_1000, 0xffff_9a01_7008],
  ['aarch64 Linux with 39 bits', 0x7f_8c3e_1000, 0x7f_9a01_7000],
  ['macOS', 0x1_0a3c_4000, 0x1_1d90_8000],
  ["macOS's allocator", 0x6000_02a4_c0f0, 0x6000_01b8_8020],
  ['Windows', 0x1d4_3a6f_0000, 0x2b1_07c2_0000],
])('two addresses on %s are no difference', (_, one, other) => {
  expect(constant(one)).toBe(constant(other));
});

test.each([2 ** 32, 2 ** 40, 0xffff_0000_0000, 86_400_000_000_000, 25_214_903_917, 4_294_967_295])(
  'the number %d is kept',
  (value) => {
    expect(constant(value)).toBe(`#long:${value}`);
  },
);
