// The legalisers for SPIR-V alone.
import type { Constraint, Slots } from './legalizer';

export const SPIRV_LEGALIZERS: Slots = {};

export const SPIRV_CONSTRAINTS: Constraint[] = [];
