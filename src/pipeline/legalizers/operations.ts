// The legalisers for operations that a target lacks or leaves undefined.
import type { Constraint, Slots } from './legalizer';

export const OPERATIONS_LEGALIZERS: Slots = {};

export const OPERATIONS_CONSTRAINTS: Constraint[] = [];
