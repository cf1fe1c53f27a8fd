// The exports of each build that has a text writer.
export { mappings } from '../text/source-map';
