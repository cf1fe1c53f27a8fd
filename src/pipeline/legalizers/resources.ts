// The legalisers for buffers, textures and samplers.
import type { Constraint, Slots } from './legalizer';

export const RESOURCES_LEGALIZERS: Slots = {};

export const RESOURCES_CONSTRAINTS: Constraint[] = [];
