// The legalisers for WGSL alone.
import type { Constraint, Slots } from './legalizer';

export const WGSL_LEGALIZERS: Slots = {};

export const WGSL_CONSTRAINTS: Constraint[] = [];
