export interface BandRules {
  pvp: boolean;
  /** Whether a band makes camp while its players are away. */
  camps: boolean;
  /** Ticks from a wipe to starting again. */
  respawn: number;
}
