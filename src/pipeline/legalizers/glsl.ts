// The legalisers for GLSL alone.
import type { Constraint, Slots } from './legalizer';

export const GLSL_LEGALIZERS: Slots = {};

export const GLSL_CONSTRAINTS: Constraint[] = [];
