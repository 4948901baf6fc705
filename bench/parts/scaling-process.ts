/** The entry of a process that measures one size, and prints the result. */
import { measureScaling } from './scaling.ts';

const { scene, plan } = JSON.parse(process.argv[2]);
console.log(JSON.stringify(await measureScaling(scene, plan)));
