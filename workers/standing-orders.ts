import { POINT } from './sim/math/units.ts';
import { NOBODY } from './sim/world/table.ts';
import type { World } from './sim/world/world.ts';

export interface StandingOrder {
  /** The serial number of the order, which the host ties to the client's id for it. */
  order: number;
  do: string;
  activity?: string;
  at?: [number, number];
  target?: number;
  status: 'active' | 'suspended' | 'done' | 'waiting-for-signal';
}

export interface CreatureOrders {
  creature: number;
  role: string;
  /** Whether it is near enough to the lead to take orders. */
  inParty: boolean;
  weapon: 'best' | 'hand-weapon' | 'missile-weapon';
  designated: number | null;
  /** Its task, if any, and then those that wait for the signal. */
  orders: StandingOrder[];
}

export interface BandState {
  lead: number | null;
  meat: number;
  camping: boolean;
  creatures: CreatureOrders[];
}

export function stateOfBand(world: World, band: number): BandState {
  const lead = world.bands.lead[band];
  return {
    lead: lead === NOBODY ? null : world.creatures.id[lead],
    meat: world.bands.meat[band] / POINT,
    camping: world.bands.camping[band] === 1,
    creatures: [],
  };
}
