import type { Introductions } from '../play/introductions.ts';
import type { Session } from '../play/session.ts';
import { counted, inWords, listed, summaryOf, withArticle } from '../play/words.ts';
import type { Answer, Prompt } from './prompt.ts';

const STRIKE_FEET = 25;

type Step = [title: string, text: string, action?: Omit<Answer, 'isPrimary'>];

/** Those that run, and can be reached on foot. */
function preyOf({ welcome }: Session): string[] {
  return welcome.species.filter(({ flees, flies }) => flees && !flies).map(({ name }) => name);
}

function nearestPrey(session: Session) {
  const { band, scene, welcome } = session;
  const hunters = band.members.flatMap(({ creature }) => scene.find.byId(creature) ?? []);
  if (hunters.length === 0) return undefined;
  const [{ x, z }, reach, prey] = [hunters[0], 2 * welcome.ranges.sight, preyOf(session)];
  return scene.find
    .inside([x - reach, z - reach, x + reach, z + reach])
    .filter(({ alive, role, species }) => alive && role === 'wild' && prey.includes(species))
    .map((one) => ({ ...one, feet: Math.min(...hunters.map((me) => Math.hypot(me.x - one.x, me.z - one.z))) }))
    .sort((a, b) => a.feet - b.feet)
    .at(0);
}

/** Worked out afresh from how things stand, so the guide keeps up with a player who skips ahead or has to try again. */
function stepOf(session: Session, kill: Session['news']['kill']): Step {
  const { band, sender, scene, welcome, isTouch } = session;
  if (kill && scene.find.byId(kill.id)) {
    const choose = () => sender.giveOn(kill.id, { do: 'act', activity: 'butcher' });
    return ['4 of 4: butcher', 'A kill! Butcher the carcass for its meat.', { label: 'Butcher', choose }];
  }
  if (band.members.some(({ orders }) => orders.some((one) => one.do.endsWith('attack') && one.status === 'active')))
    return [
      '3 of 4: strike',
      'Your hunters are on it. If it gets away, hide and try again, or track bison, which stand and fight.',
    ];
  const prey = nearestPrey(session);
  const tracks = !prey && band.report?.signs.find(({ species }) => species && preyOf(session).includes(species));
  const trail = tracks && session.landmarks.all.find(({ id }) => id === tracks.id);
  if (trail) {
    const text = `${trail.title} lead ${trail.direction}, for about ${trail.distance}. The marks round your band are signs like these.`;
    return ['find game', text, trail.isGoal ? undefined : { label: 'Track', choose: trail.go }];
  }
  if (!band.isSneaking) {
    const text = 'Animals see a walker from far off. They miss a sneaker, unless they face it.';
    return ['1 of 4: sneak', text, { label: 'Sneak', choose: () => sender.toggleSneaking() }];
  }
  if (prey && prey.feet <= STRIKE_FEET) {
    const choose = () => sender.giveOn(prey.id, { do: 'stealth-attack' });
    return ['3 of 4: strike', `The ${inWords(prey.species)} is close enough. Now!`, { label: 'Strike', choose }];
  }
  const cover = listed(
    (welcome.covers ?? []).filter(({ conceals }) => conceals).map(({ name }) => inWords(name)),
    'disjunction',
  );
  const sighting = prey
    ? `The nearest ${inWords(prey.species)} is ${counted(prey.feet)} ft off.`
    : `Look out for ${withArticle(inWords(preyOf(session)[0] ?? 'lone animal'))}.`;
  const how = isTouch ? 'Press long on' : 'Right-click';
  return ['2 of 4: hide', `${how} the edge of ${cover} in a herd's path, and wait there. ${sighting}`];
}

export function firstHunt(session: Session, introductions: Introductions): Prompt {
  const { news, band } = session;
  const kill = news.kill?.id === introductions.earlierKill ? undefined : news.kill;
  const end = () => introductions.endGuide();
  if (kill && (band.report?.meat ?? 0) > kill.meat) {
    const text =
      'Meat builds a camp, where you heal and store the rest. Pick any creature to see the odds before you attack it.';
    const build = () => {
      end();
      session.sender.give({ do: 'act', activity: 'camp', to: 'all' });
    };
    const canBuild = band.report?.camp === null && band.report.meat >= (summaryOf(session.welcome, 'camp')?.price ?? 0);
    return {
      name: 'First hunt',
      title: 'A good hunt',
      text,
      answers: [
        ...(canBuild ? [{ label: 'Make camp', isPrimary: true, choose: build }] : []),
        { label: 'Done', isPrimary: !canBuild, choose: end },
      ],
    };
  }
  const [title, text, action] = stepOf(session, kill);
  const answers = [...(action ? [{ ...action, isPrimary: true }] : []), { label: 'Skip', choose: end }];
  return { name: 'First hunt', title: `First hunt, ${title}`, text, answers };
}
