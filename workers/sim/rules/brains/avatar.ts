import { defineBrain } from '../decisions/define-brain.ts';
import { holdStill } from './still.ts';
export const avatar = defineBrain({
  name: 'avatar',
  roles: ['avatar'],
  traits: { hasReflexes: false, isStill: true },
  lines: [{ rule: 'avatar', says: 'A game moves it', do: holdStill }],
});
