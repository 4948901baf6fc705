/** How a band stands with the scenario's goal. */
export interface GoalReport {
  band: string;
  kind: 'kill' | 'meat' | 'reach' | 'survive';
  /** Such as "Kill 1 hippidion". */
  says: string;
  status: 'open' | 'won' | 'lost' | 'timed-out';
  /** In kills, meat or seconds, or 0 and then 1 for a zone. */
  progress: number;
  needed: number;
  /** The sum of its rewards so far: the share of the goal that is done, less 1 if it was wiped out. */
  score: number;
  /** While it is open: the tick at which the time runs out, or at which it has survived. */
  endsAt?: number;
  /** The zone to reach. */
  rect?: [x0: number, z0: number, x1: number, z1: number];
}

/** What a step did for a band's goal. */
export interface StepOutcome {
  /** The change in its score. */
  reward: number;
  /** It has won, or been wiped out. */
  terminated: boolean;
  /** Its time has run out. */
  truncated: boolean;
}
