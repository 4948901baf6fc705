import { OUTLAW_COLORS } from '../palette.ts';

/** The colour that warns of a creature in that role, if any does. An animal on guard is only wild. */
export function outlawColorOf(role: string, isPerson: boolean): number | undefined {
  if (role === 'thief') return OUTLAW_COLORS.thief;
  const isHostile = role === 'hostile' || role === 'tracker' || (role === 'guard' && isPerson);
  return isHostile ? OUTLAW_COLORS.hostile : undefined;
}
