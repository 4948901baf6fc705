import { GROUND_STEPS, HEADING_STEPS, HEIGHT_STEPS, SHARE_STEPS, TILE_FEET } from '../../../proto/tile.ts';
import { namesOfBands } from '../../../workers/sim/rules/bands/bands.ts';
import { sightOfBand } from '../../../workers/stream/fog.ts';
import { Fault } from './fault.ts';

/** How far each figure may be off, given the steps in which it is sent. */
const ROUNDING = {
  binary: {
    x: 1 / GROUND_STEPS,
    z: 1 / GROUND_STEPS,
    y: 0.5 / HEIGHT_STEPS,
    lift: 0.5 / HEIGHT_STEPS,
    heading: 180 / HEADING_STEPS + 0.005,
    health: 1 / SHARE_STEPS,
    fatigue: 0.5 / SHARE_STEPS,
  },
  json: { x: 0.005, z: 0.005, y: 0.005, lift: 0.005, heading: 0, health: 0.0001, fatigue: 0 },
};
/** Frames are decoded into 32-bit floats. */
const FLOAT_ERROR = 1e-6;
const WORDS = ['species', 'role', 'band', 'action', 'alive'];

/** Those whom a visitor should be shown now. A binary view takes in every tile that it touches. */
export function sceneFor({ hello, rect }, world, creatures) {
  const scale = hello.format === 'json' ? (feet) => feet : (feet) => Math.floor(feet / TILE_FEET);
  const [x0, z0, x1, z1] = (rect ?? [0, 0, Infinity, Infinity]).map(scale);
  const sight = hello.band && !hello.seeAll ? sightOfBand(world, namesOfBands(world).indexOf(hello.band)) : null;
  return creatures
    .filter(({ x, z }) => scale(x) >= x0 && scale(x) <= x1 && scale(z) >= z0 && scale(z) <= z1)
    .filter(({ id }) => !sight || sight.seen.has(id))
    .map((truth) => ({
      truth,
      isConfided: sight
        ? truth.band !== null && sight.own.has(truth.id)
        : truth.band !== null || truth.role === 'avatar',
    }));
}

function wrongField(shown, { truth, isConfided }, format) {
  const isOff = ([field, rounding]) => {
    if (field === 'fatigue' && !isConfided) return false;
    const error = Math.abs(shown[field] - truth[field]);
    const allowed = rounding + FLOAT_ERROR * Math.max(1, Math.abs(truth[field]));
    return !((field === 'heading' ? Math.min(error, 360 - error) : error) <= allowed);
  };
  return (
    [...WORDS, ...(isConfided ? ['sneak'] : [])].find((field) => shown[field] !== truth[field]) ??
    Object.entries(ROUNDING[format]).find(isOff)?.[0]
  );
}

function checkPicture({ name, hello }, { tick, creatures }, scene) {
  const fault = (finding) => new Fault('views', `${name}'s ${hello.format} picture of tick ${tick} ${finding}`);
  if (!scene) throw fault('came out of turn');
  for (let place = 0; place < Math.max(creatures.length, scene.length); place++) {
    const [shown, truth] = [creatures[place], scene[place]?.truth];
    if (shown?.id !== truth?.id) throw fault(`has creature ${shown?.id} where ${truth?.id} should be`);
    const field = wrongField(shown, scene[place], hello.format);
    if (field) throw fault(`gives ${shown.id} the ${field} ${shown[field]}, not ${truth[field]}`);
  }
}

/** For a visitor that has read all that it was sent. `dueTick` is the tick that it must have been shown, if any. */
export function checkViews(visitor, dueTick) {
  const pictures = visitor.pictures.splice(0);
  for (const picture of pictures) checkPicture(visitor, picture, visitor.scenes.get(picture.tick));
  if (dueTick !== undefined && pictures.at(-1)?.tick !== dueTick)
    throw new Fault('views', `${visitor.name} was not shown tick ${dueTick}`);
  visitor.scenes.clear();
  return pictures.length;
}
