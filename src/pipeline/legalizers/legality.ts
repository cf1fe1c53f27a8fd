// The legalisers for what a target refuses, though it could spell it.
import type { Constraint, Slots } from './legalizer';

export const LEGALITY_LEGALIZERS: Slots = {};

export const LEGALITY_CONSTRAINTS: Constraint[] = [];
