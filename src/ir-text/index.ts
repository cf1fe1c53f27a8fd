export { parseIr } from './parse';
export { printIr } from './print';
