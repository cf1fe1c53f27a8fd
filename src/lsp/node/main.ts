// The entry of a server that an extension bundles. The command line calls `serveInNode` itself.
import { serveInNode } from './host';

serveInNode();
