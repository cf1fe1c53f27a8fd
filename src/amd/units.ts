/** For each limit on occupancy, what `toSave` counts. */
export const UNITS = { vgprs: 'VGPR', scheduler: 'VGPR', sgprs: 'SGPR', lds: 'byte' };
