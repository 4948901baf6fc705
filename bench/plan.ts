import { usableCores } from '../workers/pool/cores.ts';
import { ABUSES } from './parts/greedy-player.ts';

export const PARTS = [
  'even',
  'hotspot',
  'weak',
  'gains',
  'brains',
  'bands',
  'density',
  'aged',
  'yuka',
  'wire',
  'sight',
  'spectators',
  'served',
  'greedy',
  'avatars',
  'storage',
  'training',
  'shards',
  'cluster',
] as const;
export type Part = (typeof PARTS)[number];

const cores = usableCores();

/** Powers of two, and then every core. */
const workerCounts = [...Array.from({ length: Math.ceil(Math.log2(cores)) }, (_, power) => 2 ** power), cores];

/** How much of everything to run. Sizes are in creatures. */
export const FULL = {
  workers: workerCounts,
  /** Long enough for hunts to start. */
  warmup: 450,
  ticks: 150,
  evenSizes: [10_000, 100_000, 250_000, 500_000, 1_000_000, 2_000_000],
  hotspotSizes: [10_000, 100_000, 250_000],
  perWorker: 100_000,
  variantSize: 100_000,
  bands: 200,
  /** Forty squares, or four. */
  denseSize: 156_000,
  agedTicks: 54_000,
  /** One square. Yuka's index slows with its number of cells, so a larger world would only favour Steppe. */
  yukaSize: 3900,
  wireSize: 25_000,
  sightLines: 200_000,
  servedSize: 100_000,
  spectators: [500, 1000, 2000],
  loadSeconds: 15,
  storedAndServed: { servedSize: 1_000_000, spectators: [20, 500], loadSeconds: 300 },
  abuses: [...ABUSES],
  greedySockets: 40,
  greedySeconds: 20,
  avatars: 500,
  avatarSeconds: 30,
  storedSize: 250_000,
  journalSizes: [1000, 1_000_000],
  checkpoints: 5,
  trainingSteps: 4800,
  trainingWorlds: 16,
  shardedSize: 1_000_000,
  /** Squares along the border, and creatures in each. */
  borderWorld: [4, 3900],
  /** The few before and after the many, since a world's cost drifts as it ages. */
  relayViewers: [20, 2000, 20],
};

export type Plan = typeof FULL;

/** Proves that every part runs, and that its results agree. Its times mean nothing. */
export const TINY: Plan = {
  workers: [1, 2],
  warmup: 8,
  ticks: 8,
  evenSizes: [1000],
  hotspotSizes: [6000],
  perWorker: 500,
  variantSize: 500,
  bands: 4,
  denseSize: 500,
  agedTicks: 20,
  yukaSize: 300,
  wireSize: 500,
  sightLines: 2000,
  servedSize: 1000,
  spectators: [4],
  loadSeconds: 1,
  storedAndServed: { servedSize: 500, spectators: [2], loadSeconds: 1 },
  abuses: ['all'],
  greedySockets: 8,
  greedySeconds: 1,
  avatars: 500,
  avatarSeconds: 4,
  storedSize: 500,
  journalSizes: [10, 100],
  checkpoints: 2,
  trainingSteps: 20,
  trainingWorlds: 2,
  shardedSize: 1000,
  borderWorld: [1, 100],
  relayViewers: [2, 6],
};

export const mostWorkers = ({ workers }: Plan): number => Math.max(...workers);
