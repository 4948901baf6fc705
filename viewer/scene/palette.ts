/** The colours that the picture and the legend share. */

export const CLIFF_COLOR = 0x827f79;
export const OBSTACLE_COLORS = { tree: 0x3f7a38, rock: 0x9b9c9e, wall: 0x5c524b, 'low-step': 0xd6c9a8 };
export const SHELTER_COLOR = 0xc98f56;
export const SHADOW = '#10180c4d';

export const DENSITY_COLORS = { grazers: 0xfff3cf, predators: 0xd63c14, people: 0x5fe1ff };

export const BAND_COLOR = 0x5fe1ff;
export const LEAD_COLOR = 0xffd23f;
export const OUTLAW_COLORS = { hostile: 0xff3b30, thief: 0xc77dff };
/** How much of a sneaker shows until it is exposed. */
export const SNEAKER_OPACITY = 0.6;
export const REJECTED_COLOR = 0xff5a3c;
export const DARK_COLOR = '#1d1811';
export const LIGHT_COLOR = '#fff8e2';
export const TARGET_COLOR = 0xff6a3d;
export const FOG_COLOR = 0x10161f;
export const SIGHT_COLOR = 0xfffbe0;
export const CONE_COLOR = 0xff3c28;
export const BACKGROUND_COLOR = 0x121512;

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

export const LANDMARK_COLORS = {
  tracks: '#f3e3b5',
  smoke: '#d5dbe0',
  birds: '#d9b8f0',
  danger: '#ff8a66',
  camp: '#5fe1ff',
  stray: '#5fe1ff',
  quest: '#ffd23f',
  hoard: '#ffd23f',
};
