export interface DrawnCreature {
  id: number;
  species: string;
  alive: boolean;
  inBand: boolean;
  /** Where it is drawn, in feet: between two snapshots, as a rule. */
  x: number;
  z: number;
  /** In pixels. */
  radius: number;
}

/** `window.steppe`: what is on screen, for tests. Nothing in it changes the viewer or the world. */
export interface ViewerProbe {
  renderer: string;
  /** The tick on screen, with its fraction. */
  tick(): number | null;
  framesDrawn(): number;
  missiles(): number;
  /** How many enemies' view cones are shown. */
  cones(): number;
  soundsPlayed(): number;
  creatures(): DrawnCreature[];
  /** The words on the map, each with its left, top, right and bottom in pixels. */
  labels(): { text: string; box: number[] }[];
  /** The signs, camp, quests and hoards on the map, in pixels. */
  landmarks(): { title: string; x: number; y: number }[];
  /** How many creatures the density overview counts; 0 while it is not shown. */
  densityTotal(): number;
  /** Creatures or their density have been drawn over land, which may still be coarse. */
  hasPicture(): boolean;
  landIsComplete(): boolean;
  destination(): { x: number; z: number } | null;
  toScreen(x: number, z: number): { x: number; y: number };
}
