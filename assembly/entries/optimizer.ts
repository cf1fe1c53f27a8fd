// The exports of each build that compiles from one shader to another.
export { run as runPass } from '../passes/run';
export * from './module';
