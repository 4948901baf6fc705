import { scaled } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { adoptStrays } from '../bands/allies.ts';
import { updateSubjects } from '../bands/tasks.ts';
import { acceptedFor, type CreatureEdit, type Rejection, reject, type Verdict } from '../inputs/inputs.ts';
import { objectionToRole } from '../inputs/newcomers.ts';
import { wholeHitPoints } from '../life/age.ts';
import { isAlive, isPerson } from '../perception/sides.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { giveNames, objectionToNames } from '../population/names.ts';
import { changeRole, isAllyRole } from '../population/roles.ts';
import { wake } from '../state/due.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import { ANIMAL_ROLES, PEOPLE_ROLES, ROLE_NAMES, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { breakOff, moveBody } from './move-body.ts';
import { disown, objectionToAddress } from './remove-creature.ts';

/** Serial. Moves, turns, heals, hurts or names one creature, or gives it another role. */

/** What an edit asks for, with what it leaves out taken from the creature. A wild person is a neutral one. */
function wantedRoleOf(world: World, me: Creature, edit: CreatureEdit): { role: Role; band: number; owner: Creature } {
  const { creatures } = world;
  const given = edit.role ?? creatures.role[me];
  const role = given === Role.Wild && isPerson(world, me) ? Role.Neutral : given;
  if (role === Role.Member) return { role, band: edit.band ?? creatures.band[me], owner: NOBODY };
  if (!takesOwner(role)) return { role, band: NONE, owner: NOBODY };
  const owner = edit.owner === undefined ? creatures.owner[me] : world.directory.rowOf(edit.owner);
  return { role, band: isAllyRole(role) && owner !== NOBODY ? creatures.band[owner] : NONE, owner };
}

function takesOwner(role: Role): boolean {
  return isAllyRole(role) || role === Role.Captured;
}

function asksForRole({ role, band, owner }: CreatureEdit): boolean {
  return (role ?? band ?? owner) !== undefined;
}

function objectionToNewRole(world: World, me: Creature, edit: CreatureEdit): Rejection | null {
  const { creatures } = world;
  const { role, band, owner } = wantedRoleOf(world, me, edit);
  const [name, possible] = [ROLE_NAMES[role], isPerson(world, me) ? PEOPLE_ROLES : ANIMAL_ROLES];
  const species = JSON.stringify(nameOfSpecies(world, creatures.species[me]));
  if (!possible.includes(name))
    return reject('bad-role', `A ${species} cannot be ${name}. Use one of: ${possible.join(', ')}.`);
  if (edit.band !== undefined && role !== Role.Member)
    return reject('bad-role', `The role ${name} takes no "band". Only a member does.`);
  if (edit.owner !== undefined && !takesOwner(role))
    return reject('bad-role', `The role ${name} takes no "owner". Only an ally or a captive does.`);
  if (role === Role.Member && band === NONE) return reject('bad-role', 'A member needs a band. Add "band".');
  if (isAllyRole(role) && (owner === me || (owner === NOBODY && edit.owner === undefined)))
    return reject('bad-role', `A ${name} needs an owner. Add "owner", and the name of another creature.`);
  const count = creatures.role[me] === role && creatures.band[me] === band ? 0 : 1;
  const objection = objectionToRole(world, { role, band, count }, owner, edit.owner !== undefined || owner !== NOBODY);
  // That code is kept for the creature that is being edited.
  return objection?.code === 'unknown-creature' ? reject('bad-role', objection.message) : objection;
}

export function objectionToCreatureEdit(world: World, edit: CreatureEdit): Rejection | null {
  const me = world.directory.rowOf(edit.creature);
  if (me === NOBODY) return objectionToAddress(world, edit);
  if (!isAlive(world, me) && (edit.health !== undefined || asksForRole(edit)))
    return reject(
      'dead',
      `${JSON.stringify(edit.creature)} is a carcass, which takes only "at", "heading" and "name".`,
    );
  const objection = asksForRole(edit) ? objectionToNewRole(world, me, edit) : null;
  return objection ?? objectionToNames(world, edit.name === undefined ? [] : [edit.name], world.creatures.id[me]);
}

function giveRole(world: World, me: Creature, edit: CreatureEdit): void {
  const { creatures } = world;
  const { role, band, owner } = wantedRoleOf(world, me, edit);
  if (role === creatures.role[me] && band === creatures.band[me] && owner === creatures.owner[me]) return;
  // A new guard's post, or a captive's stake, is where it stands.
  if (role === Role.Guard || role === Role.Captured)
    [creatures.homeX[me], creatures.homeZ[me]] = [creatures.x[me], creatures.z[me]];
  changeRole(world, me, role, band, owner);
  for (const other of world.directory.referrersOf(me)) {
    if (creatures.quarry[other] === me) breakOff(world, other);
    if (creatures.owner[other] === me) disown(world, other);
  }
  if (role === Role.Member) adoptStrays(world, me);
  updateSubjects(world);
}

export function editCreature(world: World, edit: CreatureEdit): Verdict {
  const { id, heading, hitPoints } = world.creatures;
  const me = world.directory.rowOf(edit.creature);
  if (edit.at) moveBody(world, me, ...edit.at);
  if (edit.heading !== undefined) heading[me] = edit.heading;
  // Or its step and its turn in this tick would take it from where it was put.
  if (isAlive(world, me) && (edit.at ?? edit.heading) !== undefined) breakOff(world, me);
  if (edit.health !== undefined) {
    hitPoints[me] = Math.max(1, scaled(wholeHitPoints(world, me), edit.health));
    wakeWatchersOf(world, me);
    wake(world, me);
  }
  if (asksForRole(edit)) giveRole(world, me, edit);
  if (edit.name !== undefined) giveNames(world, [[edit.name, id[me]]]);
  return acceptedFor([id[me]]);
}
