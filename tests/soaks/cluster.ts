// Kills, stops and cuts off the parts of a cluster while bots play. After a build: npx tsx tests/soaks/cluster.ts [KILLS] [CREATURES]
import { Random } from '../../workers/sim/index.ts';
import { ABSENCES, KILLS, sufferMishaps } from '../support/cluster-mishaps.ts';

const [kills = 30, creatures = 100_000] = process.argv.slice(2).map(Number);
const random = new Random(1);
const mishaps = Array.from({ length: kills }, () => KILLS[random.below(KILLS.length)]);
for (const absence of ABSENCES) mishaps.splice(random.below(mishaps.length), 0, absence);
const side = Math.ceil(Math.sqrt(creatures / 4000));
const { faults, accepted } = await sufferMishaps(
  mishaps,
  ['--wildlife', creatures, '--squares', `${side}x${side}`],
  1,
  console.log,
);
console.log(
  `${accepted} orders were accepted. ${faults.join('\n') || 'None was lost or doubled, and the replay matches.'}`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
