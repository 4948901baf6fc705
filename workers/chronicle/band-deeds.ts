import { counted, inWords, nounFor, withArticle } from '../../proto/words.ts';
import { reportOf } from '../queries/inspect.ts';
import { displayNameOf } from '../queries/names.ts';
import {
  type Creature,
  canSee,
  FOOT,
  isHostilePerson,
  isPerson,
  Kind,
  NOBODY,
  NONE,
  nameOfBand,
  nameOfSpecies,
  namesOfBands,
  POINT,
  Role,
  rowsAround,
  sideOf,
  type World,
  type WorldEvent,
  wholeHitPoints,
} from '../sim/index.ts';
import type { Deed } from './deed.ts';

/** Turns a tick's events into deeds. Their words hold nothing that the band could not have known. */

type EventOf<Name extends WorldEvent['kind']> = Extract<WorldEvent, { kind: Name }>;
type Placed = { tick: number; creature: number; x: number; z: number };

/** In hit points: twice a person's. */
const GREAT_KILL = 200;

/** An event has its creature's place, so the index finds the row without a search of every id. */
function rowNear(world: World, { x, z }: Placed, id: number | null, range: number): Creature {
  const rows = id === null ? [] : rowsAround(world, Math.round(x * FOOT), Math.round(z * FOOT), range, Kind.Any);
  return rows.find((me) => world.creatures.id[me] === id) ?? NOBODY;
}

/** It may have taken a step since, if the event came early in the tick. */
const subjectOf = (world: World, event: Placed) => rowNear(world, event, event.creature, 20 * FOOT);
const doerOf = (world: World, event: Placed & { by: number | null }) =>
  rowNear(world, event, event.by, world.settings.sightRange);
const bandOf = (world: World, me: Creature) => (me === NOBODY ? NONE : world.creatures.band[me]);
const nameOf = (world: World, me: Creature) => (me === NOBODY ? null : displayNameOf(world, me)) ?? 'Someone';
const nounOf = (world: World, me: Creature) => nounFor({ ...reportOf(world, me), alive: true });

function isSeenBy(world: World, band: number, other: Creature): boolean {
  return sideOf(world, band).some((me) => canSee(world, me, other));
}

/** A carcass shows what species killed it, and no more. */
function mentionTo(world: World, band: number, other: Creature): string {
  const theirs = bandOf(world, other);
  if (theirs === band) return nameOf(world, other);
  if (!isSeenBy(world, band, other))
    return isPerson(world, other) ? 'someone unseen' : withArticle(inWords(reportOf(world, other).species));
  return theirs === NONE
    ? withArticle(nounOf(world, other))
    : `${nameOf(world, other)} of band ${nameOfBand(world, theirs)}`;
}

/** The part of a deed that says when, where and whose. */
export function deedBy(world: World, me: Creature, kind: string): Deed {
  const { band, x, z } = world.creatures;
  return { tick: world.tick, band: band[me], kind, x: Math.round(x[me] / FOOT), z: Math.round(z[me] / FOOT) };
}

/** The helpless and the harmless earn nothing. */
function isFairGame(world: World, victim: Creature): boolean {
  const role = world.creatures.role[victim];
  return role === Role.Wild || role === Role.Guard || role === Role.Thief || isHostilePerson(world, victim);
}

function killBy(world: World, killer: Creature, victim: Creature): Deed {
  const deed = deedBy(world, killer, 'kill');
  const [who, band] = [nameOf(world, killer), nameOfBand(world, deed.band)];
  if (!isFairGame(world, victim))
    return { ...deed, kind: 'slaying', text: `${who} of band ${band} killed ${mentionTo(world, deed.band, victim)}.` };
  const noun = nounOf(world, victim);
  const hitPoints = Math.round(wholeHitPoints(world, victim) / POINT);
  const kill = {
    ...deed,
    victim: { species: nameOfSpecies(world, world.creatures.species[victim]), hitPoints },
    first: { key: `kill ${noun}`, text: `${who} killed band ${band}'s first ${noun}.` },
  };
  if (hitPoints < GREAT_KILL) return kill;
  const feat = `brought down ${withArticle(noun)}.`;
  return { ...kill, text: `${who} of band ${band} ${feat}`, publicText: `Band ${band} ${feat}` };
}

function deathOfOwn(world: World, victim: Creature, killer: Creature, cause: string): Deed {
  const deed = deedBy(world, victim, 'death');
  const how =
    killer === NOBODY
      ? ({ starvation: 'starved', age: 'died of old age' }[cause] ?? 'was killed')
      : `was killed by ${mentionTo(world, deed.band, killer)}`;
  const role = world.creatures.role[victim] === Role.Member ? '' : `, ${withArticle(nounOf(world, victim))}`;
  const who = `${nameOf(world, victim)}${role} of band ${nameOfBand(world, deed.band)}${role && ','}`;
  return { ...deed, text: `${who} ${how}.` };
}

function deedsOfDeath(world: World, event: EventOf<'death'>): Deed[] {
  const [victim, killer] = [subjectOf(world, event), doerOf(world, event)];
  const [theirs, killers] = [bandOf(world, victim), bandOf(world, killer)];
  return [
    ...(theirs === NONE ? [] : [deathOfOwn(world, victim, killer, event.cause)]),
    ...(victim === NOBODY || killers === NONE || killers === theirs ? [] : [killBy(world, killer, victim)]),
  ];
}

/** Each blow of a raid makes one, and the chronicle keeps the first. */
function deedsOfHit(world: World, event: EventOf<'hit'>): Deed[] {
  const victim = subjectOf(world, event);
  const band = bandOf(world, victim);
  const foe = band === NONE ? NOBODY : doerOf(world, event);
  if (foe === NOBODY) return [];
  const [role, theirs] = [world.creatures.role[foe], bandOf(world, foe)];
  const isRaid = theirs === NONE ? role === Role.Hostile || role === Role.Tracker : theirs !== band;
  if (!isRaid || !isSeenBy(world, band, foe)) return [];
  const raiders = theirs === NONE ? 'Raiders' : `Band ${nameOfBand(world, theirs)}`;
  const text = `${raiders} fell on band ${nameOfBand(world, band)}, and ${nameOf(world, victim)} took the first blow.`;
  return [{ ...deedBy(world, victim, 'raid'), text }];
}

function deedsOfBandStatus(world: World, { tick, x, z, band, status }: EventOf<'band'>): Deed[] {
  if (status !== 'wiped-out' && status !== 'started-again') return [];
  const text = `Band ${band} ${status === 'wiped-out' ? 'was wiped out' : 'started again'}.`;
  return [{ tick, band: namesOfBands(world).indexOf(band), kind: status, x: Math.round(x), z: Math.round(z), text }];
}

/** For an event whose own creature is on a band's side. */
function deedsOfSubject(world: World, event: WorldEvent, me: Creature): Deed[] {
  const [who, band] = [nameOf(world, me), nameOfBand(world, bandOf(world, me))];
  const deed = (kind: string, words: Partial<Deed>) => [{ ...deedBy(world, me, kind), ...words }];
  switch (event.kind) {
    case 'tamed': {
      const animal = withArticle(inWords(reportOf(world, me).species));
      return deed('taming', {
        text: `${nameOf(world, doerOf(world, event))} of band ${band} tamed ${animal}, and called it ${who}.`,
        publicText: `Band ${band} tamed ${animal}.`,
      });
    }
    case 'demanded':
      return deed('thief', { text: `A thief stopped ${who}, and demanded band ${band}'s meat.` });
    case 'camp':
      return deed('camp', {
        text: `Band ${band} moved its camp.`,
        first: { key: 'camp', text: `${who} built band ${band}'s first camp.` },
      });
    case 'looted':
      return deed('hoard', {
        meat: event.meat,
        text: `${who} of band ${band} raided a hoard, and took ${counted(event.meat)} meat.`,
      });
    case 'quest':
      return event.status === 'given'
        ? deed('rumour', { text: `A stranger told ${who} of band ${band} where a hoard lies.` })
        : deed('quest', {
            text: `${who} finished a quest for band ${band}.`,
            publicText: `Band ${band} finished a quest.`,
          });
    case 'joined':
      return deed('member', {
        text:
          event.cause === 'growth'
            ? `${who} joined band ${band}, drawn by the meat in its camp.`
            : `${who} joined what was left of band ${band}.`,
      });
    case 'role':
      if (event.role === 'companion') return deed('ally', { text: `${who} joined band ${band} for good.` });
      if (event.role !== 'warrior') return [];
      return deed('ally', { first: { key: 'warrior', text: `Band ${band} hired its first warrior, ${who}.` } });
    default:
      return [];
  }
}

export function deedsOf(world: World, event: WorldEvent): Deed[] {
  if (event.kind === 'order' || event.kind === 'birth') return [];
  if (event.kind === 'death') return deedsOfDeath(world, event);
  if (event.kind === 'hit') return deedsOfHit(world, event);
  if (event.kind === 'band') return deedsOfBandStatus(world, event);
  const me = subjectOf(world, event);
  return bandOf(world, me) === NONE ? [] : deedsOfSubject(world, event, me);
}

export function foundingOf(world: World, name: string): Deed[] {
  const band = namesOfBands(world).indexOf(name);
  const lead = band < 0 ? NOBODY : world.bands.lead[band];
  if (lead === NOBODY) return [];
  const publicText = `Band ${name} came to the steppe.`;
  const text = `Band ${name} came to the steppe, led by ${nameOf(world, lead)}.`;
  return [{ ...deedBy(world, lead, 'founding'), text, publicText }];
}
