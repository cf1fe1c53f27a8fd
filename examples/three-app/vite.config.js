import sinter from 'sinter/plugin';

export default { plugins: [sinter.vite()] };
